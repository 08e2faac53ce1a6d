#pragma once

#include <algorithm>
#include <array>

#include "world/pyramid.h"

namespace farfield::stream {

/// What choosing a mesh needs to know of a square of samples.
struct Relief {
  float low = 1e30f, high = -1e30f;
  /// The largest second difference along a row, a column or the mesh's diagonal. Leaving out every other sample moves
  /// the mesh by up to half of this.
  float bend = 0;
  /// The same by the fourth-power mean, which follows the 99th percentile far better than the largest does; but no
  /// less than a third of that.
  float typicalBend = 0;
};

/// See Relief::bend. `stride` is the distance between rows.
inline float bendAt(const float* sample, ptrdiff_t stride) {
  const auto across = [sample](ptrdiff_t step) { return std::abs(sample[-step] + sample[step] - 2 * *sample); };
  return std::max(std::max(across(1), across(stride)), across(stride + 1));
}

/// The relief of a tile's squares of 8, 16 and 32 cells.
class ReliefMap {
 public:
  static constexpr int kSmallestShift = 3, kLargestShift = 5;

  ReliefMap() = default;
  /// Only the first `cells` of the tile lie inside the world.
  ReliefMap(int tileCells, ivec2 cells);

  /// Measures the squares whose samples the tile holds by now. Its rows may come a few at a time.
  void extend(const world::Tile& tile);

  /// Of the square of `2^shift` cells that holds `cell`.
  [[nodiscard]] const Relief& at(ivec2 cell, int shift) const {
    return squares_[shift - kSmallestShift][(cell.y >> shift) * (tileCells_ >> shift) + (cell.x >> shift)];
  }
  /// The largest in the tile.
  [[nodiscard]] float bend() const { return bend_; }

 private:
  void measureBand(const world::Tile& tile);

  int tileCells_ = 0, nextRow_ = 0;
  ivec2 cells_{0};
  std::array<std::vector<Relief>, kLargestShift - kSmallestShift + 1> squares_;
  float bend_ = 0;
};

struct StreamedTile : world::Tile {
  /// For heights only.
  ReliefMap relief;
};

}  // namespace farfield::stream
