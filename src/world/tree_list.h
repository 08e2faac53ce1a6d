#pragma once

#include <vector>

#include "farfield/source.h"
#include "world/file_ref.h"
#include "world/tree.h"

namespace farfield::world {

struct TreeListCell {
  FileRef file;
  uint32_t count = 0;

  void fields(auto&& field) {
    field("file", file);
    field("count", count);
  }
};

/// The trees of all inventories, in square cells of one file each. Cell (0, 0) starts at `origin`.
struct TreeList {
  dvec2 origin{0};
  double cellSize = 512;
  ivec2 cellCount{0};
  /// Rows from the north.
  std::vector<TreeListCell> cells;

  [[nodiscard]] Region regionOf(ivec2 cell) const {
    return {origin + dvec2(cell) * cellSize, origin + dvec2(cell + 1) * cellSize};
  }

  [[nodiscard]] Status check() const;

  void fields(auto&& field) {
    field("origin", origin);
    field("cell_size", cellSize);
    field("cell_count", cellCount);
    field("cells", cells);
  }
};

/// Y is not stored: it comes from the ground.
Bytes encodeTrees(std::span<const Tree> trees, const Region& cell);
Result<std::vector<Tree>> decodeTrees(std::span<const uint8_t> bytes, const Region& cell, size_t speciesCount);

}  // namespace farfield::world
