#include "stream/tile_relief.h"

namespace farfield::stream {
namespace {

/// The relief of each column of a band of rows, in separate arrays so that the loops vectorise.
struct ColumnRelief {
  std::vector<float> low, high, bend, fourthPowers;

  void measure(const world::Tile& tile, int columns, int firstRow, int lastRow) {
    low.assign(columns, Relief().low);
    high.assign(columns, Relief().high);
    bend.assign(columns, 0);
    fourthPowers.assign(columns, 0);
    for (int y = firstRow; y <= lastRow; ++y) {
      const float* row = tile.address(0, y);
      for (int x = 0; x < columns; ++x) low[x] = std::min(low[x], row[x]);
      for (int x = 0; x < columns; ++x) high[x] = std::max(high[x], row[x]);
      for (int x = 0; x < columns; ++x) {
        const float sharpest = bendAt(row + x, tile.side);
        bend[x] = std::max(bend[x], sharpest);
        fourthPowers[x] += (sharpest * sharpest) * (sharpest * sharpest);
      }
    }
  }
};

struct ReliefSum {
  Relief extremes;
  float fourthPowers = 0, samples = 0;

  void add(const ReliefSum& other) {
    extremes = {std::min(extremes.low, other.extremes.low), std::max(extremes.high, other.extremes.high),
                std::max(extremes.bend, other.extremes.bend)};
    fourthPowers += other.fourthPowers;
    samples += other.samples;
  }

  [[nodiscard]] Relief relief() const {
    const float typical = std::sqrt(std::sqrt(fourthPowers / std::max(samples, 1.0f)));
    return {extremes.low, extremes.high, extremes.bend, std::max(typical, extremes.bend / 3)};
  }
};

}  // namespace

ReliefMap::ReliefMap(int tileCells, ivec2 cells) : tileCells_(tileCells), cells_(cells) {}

void ReliefMap::extend(const world::Tile& tile) {
  constexpr int kBand = 1 << kLargestShift;
  const auto rowsHeld = int(tile.values.size() / size_t(tile.side));
  for (; nextRow_ < tileCells_ && nextRow_ + kBand + 2 * world::Tile::kApron < rowsHeld; nextRow_ += kBand) {
    measureBand(tile);
  }
}

void ReliefMap::measureBand(const world::Tile& tile) {
  constexpr int kSide = 1 << kSmallestShift, kRows = 1 << (kLargestShift - kSmallestShift);
  int count = tileCells_ / kSide;
  std::vector<ReliefSum> sums(size_t(count) * kRows);
  ColumnRelief columns;
  for (int row = 0, y = nextRow_; row < kRows && y < cells_.y; ++row, y += kSide) {
    const int lastRow = std::min(y + kSide, cells_.y);
    columns.measure(tile, cells_.x + 1, y, lastRow);
    for (int x = 0; x < cells_.x; x += kSide) {
      ReliefSum& sum = sums[row * count + x / kSide];
      for (int i = x; i <= std::min(x + kSide, cells_.x); ++i) {
        sum.add({{columns.low[i], columns.high[i], columns.bend[i]}, columns.fourthPowers[i], float(lastRow - y + 1)});
      }
      bend_ = std::max(bend_, sum.extremes.bend);
    }
  }
  for (std::vector<Relief>& squares : squares_) {
    const int half = (count + 1) / 2;
    std::vector<ReliefSum> larger(divideRoundingUp(sums.size(), size_t(2)));
    for (int i = 0; i < int(sums.size()); ++i) {
      squares.push_back(sums[i].relief());
      larger[i / count / 2 * half + i % count / 2].add(sums[i]);
    }
    larger.resize(sums.size() / 4);
    sums = std::move(larger);
    count = half;
  }
}

}  // namespace farfield::stream
