#pragma once

#include <algorithm>
#include <array>

#include "core/image.h"
#include "world/climate.h"
#include "world/surface.h"

namespace farfield::builder {

/// The elevation on a grid that is small enough to hold whole, however large the world is. A cell is one sample, or a
/// square of them. It keeps the lowest, so that no valley is too narrow to drain.
class CellGrid {
 public:
  struct Cell {
    float low = INFINITY, high = -INFINITY;
    /// Which of its samples is the lowest.
    glm::u8vec2 lowest{0};
    bool sea = false;
  };
  /// The four that share a side come first.
  static constexpr std::array<ivec2, 8> kAround{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

  CellGrid(const world::Surface& surface, const world::Climate& climate);

  [[nodiscard]] const Cell& operator[](ivec2 at) const { return cells_.at(at.x, at.y); }
  [[nodiscard]] world::Box all() const { return {ivec2(0), cells_.size}; }
  [[nodiscard]] bool holdsSingleSamples() const { return shift_ == 0; }
  /// Of one cell, in metres.
  [[nodiscard]] double area() const { return heights_.spacing.x * heights_.spacing.y * double(1 << 2 * shift_); }
  [[nodiscard]] double width() const { return std::sqrt(area()); }
  /// The least by which two heights can differ.
  [[nodiscard]] float heightStep() const { return heightStep_; }
  /// In metres: how deep a stream may cut to leave a pit. Its banks then end well short of the next cell.
  [[nodiscard]] float deepestCut() const { return std::clamp(float(width()) / 8, 3.0f, 40.0f); }

  /// Of a cell's middle.
  [[nodiscard]] dvec2 positionOf(dvec2 at) const {
    return heights_.origin + ((at + 0.5) * double(1 << shift_) - 0.5) * heights_.spacing;
  }
  [[nodiscard]] dvec2 lowestIn(ivec2 at) const {
    return heights_.origin + dvec2((at << shift_) + ivec2((*this)[at].lowest)) * heights_.spacing;
  }
  /// To a decimetre, and inside the world.
  [[nodiscard]] dvec2 stored(dvec2 position) const {
    const Region world = heights_.extent();
    return glm::round(10.0 * glm::clamp(position, world.low + 0.05, world.high - 0.05)) / 10.0;
  }

 private:
  void read(const world::Surface& surface, const world::Climate& climate, world::TileKey tile);

  const world::Pyramid& heights_;
  int shift_ = 0;
  Raster<Cell> cells_;
  float heightStep_ = 0;
};

/// One value for each cell.
template <class T>
struct PerCell : Raster<T> {
  PerCell(const CellGrid& grid, T value) : Raster<T>(grid.all().high, value) {}

  T& operator[](ivec2 at) { return this->at(at.x, at.y); }
  const T& operator[](ivec2 at) const { return this->at(at.x, at.y); }
};

}  // namespace farfield::builder
