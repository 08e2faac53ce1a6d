#pragma once

#include <span>
#include <vector>

#include "core/math.h"

namespace farfield::impostor {

/// Square tiles in a rectangle. `tilePixels` is a power of two.
struct TileBlock {
  uvec2 cells{1};
  uint32_t tilePixels = 1;

  [[nodiscard]] uvec2 size() const { return cells * tilePixels; }
};

struct Packing {
  /// A multiple of the largest tile size.
  uvec2 size{0};
  /// Each is a multiple of its block's tile size, so that mips never mix tiles.
  std::vector<uvec2> origins;
};

/// Places the blocks in a small rectangle, which has sides of at most `maxSide` if it can.
Packing packBlocks(std::span<const TileBlock> blocks, uint32_t maxSide);

}  // namespace farfield::impostor
