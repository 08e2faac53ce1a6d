#include "terrain/stack/relief.h"

namespace farfield::terrain {
namespace {

/// The relief of each column of a band of rows, in separate arrays so that the loops vectorise.
struct ColumnRelief {
  std::vector<float> low, high, bend;

  void measure(const world::Tile& tile, int columns, int firstRow, int lastRow) {
    low.assign(columns, Relief().low);
    high.assign(columns, Relief().high);
    bend.assign(columns, 0);
    for (int y = firstRow; y <= lastRow; ++y) {
      const float *north = tile.address(0, y - 1), *row = tile.address(0, y), *south = tile.address(0, y + 1);
      for (int x = 0; x < columns; ++x) low[x] = std::min(low[x], row[x]);
      for (int x = 0; x < columns; ++x) high[x] = std::max(high[x], row[x]);
      for (int x = 0; x < columns; ++x) {
        const auto across = [twice = 2 * row[x]](float a, float b) { return std::abs(a + b - twice); };
        const float straight = std::max(across(row[x - 1], row[x + 1]), across(north[x], south[x]));
        bend[x] = std::max(bend[x], std::max(straight, across(north[x - 1], south[x + 1])));
      }
    }
  }
};

}  // namespace

ReliefMap::ReliefMap(const world::Tile& tile, ivec2 cells) : tileCells_(tile.side - 1 - 2 * world::Tile::kApron) {
  for (int shift = kSmallestShift; shift <= kLargestShift; ++shift) {
    squares_[shift - kSmallestShift].resize(size_t(tileCells_ >> shift) * size_t(tileCells_ >> shift));
  }
  constexpr int kSide = 1 << kSmallestShift;
  ColumnRelief columns;
  for (int y = 0; y < cells.y; y += kSide) {
    columns.measure(tile, cells.x + 1, y, std::min(y + kSide, cells.y));
    for (int x = 0; x < cells.x; x += kSide) {
      Relief square;
      for (int i = x; i <= std::min(x + kSide, cells.x); ++i) {
        square.include({columns.low[i], columns.high[i], columns.bend[i]});
      }
      for (int shift = kSmallestShift; shift <= kLargestShift; ++shift) {
        squares_[shift - kSmallestShift][(y >> shift) * (tileCells_ >> shift) + (x >> shift)].include(square);
      }
      whole_.include(square);
    }
  }
}

}  // namespace farfield::terrain
