#pragma once

#include <deque>
#include <functional>

#include "import/raster/grid.h"
#include "world/pyramid.h"

namespace farfield::builder {

/// Stored values (see world::levelOf) of one row of samples, channel after channel.
using Row = std::vector<int32_t>;

enum class Content { Heights, Colors };

/// The rows of every level of a pyramid that are in use, as level 0 streams past from north to south.
class LevelRows {
 public:
  /// `nextRows` gives the following rows of level 0, which start at `firstRow`. If that is not zero it must be a tile's
  /// first, and the coarser levels are right only for heights.
  LevelRows(const world::Pyramid& pyramid, Content content, int firstRow,
            std::function<Result<std::vector<Row>>()> nextRows);

  /// Makes the level's rows up to `lastRow` available.
  Status extend(int level, int lastRow);
  void dropBefore(int level, int row);

  /// A square of samples, channel after channel. One step past the grid's edge heights keep their slope, and from
  /// there on they repeat. From any thread.
  [[nodiscard]] std::vector<int32_t> square(int level, ivec2 first, int side) const;

 private:
  struct Level {
    ivec2 size{0};
    int firstRow = 0;
    std::deque<Row> rows;

    [[nodiscard]] int endRow() const { return firstRow + int(rows.size()); }
    [[nodiscard]] const int32_t* row(int y, int channel) const {
      return &rows[size_t(std::clamp(y, 0, size.y - 1) - firstRow)][size_t(channel) * size_t(size.x)];
    }
  };

  [[nodiscard]] Row reducedRow(int level, int y) const;
  void copyRow(const Level& from, int y, int channel, int firstColumn, std::span<int32_t> to) const;

  Content content_;
  int channels_;
  std::function<Result<std::vector<Row>>()> nextRows_;
  std::vector<Level> levels_;
};

}  // namespace farfield::builder
