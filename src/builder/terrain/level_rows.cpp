#include "builder/terrain/level_rows.h"

#include <algorithm>

namespace farfield::builder {

LevelRows::LevelRows(const world::Pyramid& pyramid, Content content, int firstRow,
                     std::function<Result<std::vector<Row>>()> nextRows)
    : content_(content), channels_(pyramid.channels), nextRows_(std::move(nextRows)) {
  levels_.push_back({pyramid.samples, firstRow});
  while (int(levels_.size()) < pyramid.levels())
    levels_.push_back({levels_.back().size / 2 + 1, levels_.back().firstRow / 2});
}

Status LevelRows::extend(int level, int lastRow) {
  Level& rows = levels_[size_t(level)];
  lastRow = std::min(lastRow, rows.size.y - 1);
  if (level == 0) {
    while (rows.endRow() <= lastRow) {
      FF_TRY(std::vector<Row> more, nextRows_());
      std::ranges::move(more, std::back_inserter(rows.rows));
    }
    return {};
  }
  FF_CHECK(extend(level - 1, 2 * lastRow + 1));
  const int first = rows.endRow(), count = std::max(lastRow + 1 - first, 0);
  rows.rows.resize(rows.rows.size() + size_t(count));
  return import::forEachInParallel(count, [&](int i) {
    rows.rows[size_t(first + i - rows.firstRow)] = reducedRow(level, first + i);
    return Status();
  });
}

void LevelRows::dropBefore(int level, int row) {
  Level& rows = levels_[size_t(level)];
  for (; rows.firstRow < std::min(row, rows.size.y - 2) && !rows.rows.empty(); ++rows.firstRow) rows.rows.pop_front();
}

Row LevelRows::reducedRow(int level, int y) const {
  const Level& fine = levels_[size_t(level - 1)];
  const int width = levels_[size_t(level)].size.x, last = fine.size.x - 1;
  Row row(size_t(width) * size_t(channels_));
  int32_t* out = row.data();
  for (int channel = 0; channel < channels_; ++channel) {
    const int32_t* middle = fine.row(2 * y, channel);
    if (content_ == Content::Heights) {
      for (int x = 0; x < width; ++x) *out++ = middle[std::min(2 * x, last)];
      continue;
    }
    const int32_t* above = fine.row(2 * y - 1, channel);
    const int32_t* below = fine.row(2 * y + 1, channel);
    const auto column = [&](int at) {
      const int x = std::clamp(at, 0, last);
      return above[x] + 2 * middle[x] + below[x];
    };
    // Halves round up and down in turn, or each level would be brighter than the last.
    for (int x = 0; x < width; ++x)
      *out++ = (column(2 * x - 1) + 2 * column(2 * x) + column(2 * x + 1) + 7 + (x + y) % 2) / 16;
  }
  return row;
}

void LevelRows::copyRow(const Level& from, int y, int channel, int firstColumn, std::span<int32_t> to) const {
  const int32_t* row = from.row(y, channel);
  const int width = from.size.x, slope = content_ == Content::Heights ? 1 : 0;
  const int before = std::max(-firstColumn, 0), end = std::min(firstColumn + int(to.size()), width);
  std::fill_n(to.begin(), before, row[0] + slope * (row[0] - row[1]));
  const auto rest = std::copy(row + firstColumn + before, row + end, to.begin() + before);
  std::fill(rest, to.end(), row[width - 1] + slope * (row[width - 1] - row[width - 2]));
}

std::vector<int32_t> LevelRows::square(int level, ivec2 first, int side) const {
  const Level& from = levels_[size_t(level)];
  const auto length = size_t(side);
  std::vector<int32_t> values(length * length * size_t(channels_)), inner(length);
  std::span<int32_t> rest = values;
  for (int channel = 0; channel < channels_; ++channel) {
    for (int y = first.y; y < first.y + side; ++y, rest = rest.subspan(length)) {
      copyRow(from, y, channel, first.x, rest.first(length));
      if (content_ != Content::Heights || (y >= 0 && y < from.size.y)) continue;
      copyRow(from, y < 0 ? 1 : from.size.y - 2, channel, first.x, inner);
      for (size_t x = 0; x < length; ++x) rest[x] += rest[x] - inner[x];
    }
  }
  return values;
}

}  // namespace farfield::builder
