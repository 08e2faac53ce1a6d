#include "impostor/packing.h"

#include <algorithm>
#include <numeric>

#include "core/sort.h"

namespace farfield::impostor {
namespace {

uvec2 roundedUp(uvec2 value, uint32_t step) { return divideRoundingUp(value, uvec2(step)) * step; }

/// Puts each block, in `order`, at the highest free place beside or below an earlier one.
Packing packToWidth(std::span<const TileBlock> blocks, std::span<const size_t> order, uint32_t width) {
  Packing packing{.origins = std::vector<uvec2>(blocks.size())};
  std::vector<uvec2> corners{uvec2(0)};
  for (size_t placed = 0; placed < order.size(); ++placed) {
    const TileBlock& block = blocks[order[placed]];
    uvec2 best = roundedUp({0, packing.size.y}, block.tilePixels);
    for (const uvec2 corner : corners) {
      const uvec2 low = roundedUp(corner, block.tilePixels), high = low + block.size();
      const auto overlaps = [&](size_t other) {
        const uvec2 origin = packing.origins[other];
        return glm::all(glm::lessThan(origin, high)) && glm::all(glm::lessThan(low, origin + blocks[other].size()));
      };
      if (high.x <= width && low.y < best.y && std::ranges::none_of(order.first(placed), overlaps)) best = low;
    }
    packing.origins[order[placed]] = best;
    packing.size = glm::max(packing.size, best + block.size());
    corners.insert(corners.end(), {best + uvec2(block.size().x, 0), best + uvec2(0, block.size().y)});
  }
  packing.size = roundedUp(packing.size, blocks[order[0]].tilePixels);
  return packing;
}

}  // namespace

Packing packBlocks(std::span<const TileBlock> blocks, uint32_t maxSide) {
  if (blocks.empty()) return {};
  std::vector<size_t> order(blocks.size());
  std::iota(order.begin(), order.end(), 0);
  sortCompactly(order, std::greater(), [&](size_t i) { return std::pair(blocks[i].tilePixels, ~i); });
  const auto cost = [&](const Packing& packing) {
    return std::pair(packing.size.y > maxSide, uint64_t(packing.size.x) * packing.size.y);
  };
  Packing best = packToWidth(blocks, order, maxSide);
  const uint32_t step = blocks[order[0]].size().x;
  for (uint32_t across = 1; across <= 6 && across * step < maxSide; ++across) {
    Packing packing = packToWidth(blocks, order, across * step);
    if (cost(packing) < cost(best)) best = std::move(packing);
  }
  return best;
}

}  // namespace farfield::impostor
