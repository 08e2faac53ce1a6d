#pragma once

#include "core/ring.h"
#include "editor/list/fields.h"
#include "editor/samples.h"

namespace farfield::editor {

double lengthOf(std::span<const dvec2> path);

/// How strongly a stroke acts at each place, and in which level it is stored.
class Footprint {
 public:
  /// A tile that it touches, and the segments of the path or the outline that lie near that.
  struct Touched {
    TileKey key;
    std::vector<uint32_t> segments;
  };
  struct Weights {
    Samples weights{};
    /// For a ramp: the share of the path's length at which each sample lies.
    Samples shares{};
    /// Holds all that are not zero.
    Box box;
  };

  Footprint(const world::EditGrid& grid, const Edit& stroke);

  [[nodiscard]] int level() const { return level_; }
  /// The radius, or a like measure of a polygon.
  [[nodiscard]] double size() const { return size_; }
  [[nodiscard]] Region region() const;
  /// About how many samples it takes.
  [[nodiscard]] double samples() const;

  /// The tiles of its level that are touched from this point of the path on.
  [[nodiscard]] std::vector<Touched> tiles(size_t firstPoint) const;
  /// A quarter of one, unless the stroke misses it.
  [[nodiscard]] std::optional<Touched> quarterOf(const Touched& touched, int quarter) const;
  [[nodiscard]] Weights weightsOf(const Touched& touched) const;

 private:
  [[nodiscard]] dvec2 endOf(uint32_t segment) const {
    return points_[closed_ ? (segment + 1) % points_.size() : std::min<size_t>(segment + 1, points_.size() - 1)];
  }
  [[nodiscard]] float profile(float distance) const;
  /// Where the outline crosses a row, from the west.
  [[nodiscard]] std::vector<double> crossingsAt(double z) const;
  void gather(const Touched& touched, size_t firstSegment, std::vector<Touched>& tiles) const;
  void addSegment(TileKey key, uint32_t segment, Samples& nearest, Weights& sums, Samples& totals) const;

  world::EditGrid grid_;
  std::vector<dvec2> points_;
  std::vector<double> pressures_;
  /// For a ramp: the share of the length at each point.
  std::vector<double> shares_;
  bool closed_, hard_;
  int level_ = 0;
  double size_ = 0;
  /// The distances from the path or the outline at which it starts to fade, and is gone. Inside an outline is negative.
  double core_ = 0, reach_ = 0;
};

/// The width of a roughen's bumps.
inline double bumpSizeOf(const edits::Roughen& roughen, double size) { return roughen.size.value_or(size / 3); }

}  // namespace farfield::editor
