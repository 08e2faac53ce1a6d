#pragma once

#include <deque>

#include "builder/water/drainage.h"
#include "farfield/edits.h"
#include "world/manifest.h"

namespace farfield::builder {

/// The lakes that the elevation shows, and the pools that streams may fill.
class StillWater {
 public:
  struct Body {
    std::vector<ivec2> cells;
    double level = 0;
    /// A level patch of the elevation, as against a pool.
    bool surveyed = false;
    /// A pool counts only once a stream has reached it.
    bool filled = false;
  };

  /// Both must outlive it.
  StillWater(const CellGrid& grid, const world::Manifest& manifest)
      : grid_(grid), manifest_(manifest), numbers_(grid, -1) {}

  /// Elevation data gives a lake as a dead level at the bottom of its basin.
  void findLakes();
  /// Fills the pits that are too deep to cut a way out of. In a basin that is too wide for that, the drainage ends.
  void findPools(Drainage& drainage);

  /// A pool for ground that dips under a level between these cells. They stay those of any other water that has
  /// them. False if it would run away.
  bool floodAround(std::span<const ivec2> cells, double level);

  /// Null for a cell that has none.
  [[nodiscard]] Body* at(ivec2 cell) { return numbers_[cell] < 0 ? nullptr : &bodies_[size_t(numbers_[cell])]; }
  [[nodiscard]] Body* lakeAt(ivec2 cell) { return at(cell) && at(cell)->surveyed ? at(cell) : nullptr; }

  /// Without ids, and the largest first.
  [[nodiscard]] std::vector<farfield::edits::Lake> features(bool surveyed) const;

 private:
  void add(Body body);
  [[nodiscard]] bool isLake(std::span<const ivec2> patch) const;
  [[nodiscard]] std::vector<dvec2> shoreOf(const Body& body) const;
  [[nodiscard]] std::optional<farfield::edits::Lake> featureOf(const Body& body) const;

  const CellGrid& grid_;
  const world::Manifest& manifest_;
  PerCell<int> numbers_;
  std::deque<Body> bodies_;
};

}  // namespace farfield::builder
