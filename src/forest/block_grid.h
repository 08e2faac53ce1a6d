#pragma once

#include "stream/site.h"
#include "world/stand.h"

namespace farfield::forest {

/// The square blocks in which one stand, or the tree list, is placed and cached.
struct BlockGrid {
  /// Absent for the tree list.
  std::optional<world::Stand> stand;
  /// Bit i is set for species i.
  uint32_t species = 0;
  dvec2 origin{0};
  double blockSize = 1;
  ivec2 blocks{0};
  /// Of a stand, along each side of a block.
  int blockCells = 0;

  /// How many trees placing the block has to consider.
  [[nodiscard]] size_t candidates(const world::Manifest& manifest, ivec2 block) const;
  /// About how many nanoseconds it took to place the block and get so many trees. An estimate, unlike a clock, makes
  /// streaming repeatable.
  [[nodiscard]] size_t cost(const world::Manifest& manifest, ivec2 block, double resolution, size_t trees) const;
  [[nodiscard]] double distance(dvec2 from, ivec2 block) const;
  /// Replaces `trees` with the block's, neighbours together. False while a tile or list cell is not at hand.
  bool place(stream::Site& site, ivec2 block, double resolution, std::vector<world::Tree>& trees) const;
};

std::vector<BlockGrid> blockGridsOf(const world::Manifest& manifest);

/// The pages that all of the world's trees could fill, up to the pool's limit.
uint32_t pagesNeeded(const world::Manifest& manifest, std::span<const BlockGrid> grids);

}  // namespace farfield::forest
