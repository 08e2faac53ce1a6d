#include "forest/block_grid.h"

#include <algorithm>

#include <glm/gtc/bitfield.hpp>

#include "forest/tree_pool.h"

namespace farfield::forest {
namespace {

void sortAlongZCurve(std::vector<world::Tree>& trees, const Region& region) {
  std::ranges::sort(trees, {}, [&](const world::Tree& tree) {
    const dvec2 share = glm::clamp((xz(tree.position) - region.low) / region.size(), 0.0, 1.0);
    return glm::bitfieldInterleave(uint8_t(share.x * 255), uint8_t(share.y * 255));
  });
}

}  // namespace

size_t BlockGrid::candidates(const world::Manifest& manifest, ivec2 block) const {
  if (stand) return size_t(blockCells) * size_t(blockCells);
  return manifest.treeList.cells[size_t(block.y) * size_t(blocks.x) + size_t(block.x)].count;
}

size_t BlockGrid::cost(const world::Manifest& manifest, ivec2 block, double resolution, size_t trees) const {
  const size_t perCandidate = stand ? 20 + (trees > 0 ? 11 : 3) * stand->species.size() : 60;
  const bool detailed = manifest.terrain.detail.strength > 0 && resolution < world::kRuleResolution;
  return candidates(manifest, block) * perCandidate + trees * (detailed ? 300 : 30);
}

double BlockGrid::distance(dvec2 from, ivec2 block) const {
  const dvec2 low = origin + dvec2(block) * blockSize;
  return glm::distance(from, glm::clamp(from, low, low + blockSize));
}

bool BlockGrid::place(stream::Site& site, ivec2 block, double resolution, std::vector<world::Tree>& trees) const {
  trees.clear();
  world::Surface surface = site.surface();
  if (!stand) {
    const auto all = [](const world::Tree&) { return true; };
    if (!world::rootListedTrees(site.manifest(), surface, site, block, resolution, all, trees)) return false;
    sortAlongZCurve(trees, site.manifest().treeList.regionOf(block));
    return true;
  }
  // A quarter at a time, since a full quarter is a page.
  const int half = blockCells / 2;
  for (const ivec2 quarter : {ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)}) {
    const ivec2 first = block * blockCells + quarter * half;
    if (!world::placeTrees(site.manifest(), *stand, surface, first, first + half, resolution, trees)) return false;
  }
  return true;
}

std::vector<BlockGrid> blockGridsOf(const world::Manifest& manifest) {
  std::vector<BlockGrid> grids;
  for (const world::Stand& stand : world::standsOf(manifest)) {
    // Pages of a sparse stand stay this narrow, so that 16 bits place a trunk within a centimetre.
    constexpr double kWidestPage = 500;
    const int blockCells = 2 * std::clamp(int(kWidestPage / stand.spacing), 1, 16);
    BlockGrid& grid = grids.emplace_back(BlockGrid{.stand = stand,
                                                   .origin = stand.cornerOf({0, 0}),
                                                   .blockSize = blockCells * stand.spacing,
                                                   .blocks = divideRoundingUp(stand.cells, ivec2(blockCells)),
                                                   .blockCells = blockCells});
    for (const uint32_t species : stand.species) grid.species |= 1U << species;
  }
  if (const world::TreeList& list = manifest.treeList; !list.cells.empty()) {
    BlockGrid& grid =
        grids.emplace_back(BlockGrid{.origin = list.origin, .blockSize = list.cellSize, .blocks = list.cellCount});
    for (size_t i = 0; i < manifest.species.size(); ++i) grid.species |= manifest.species[i].listed ? 1U << i : 0;
  }
  return grids;
}

uint32_t pagesNeeded(const world::Manifest& manifest, std::span<const BlockGrid> grids) {
  double pages = 0;
  for (const world::TreeListCell& cell : manifest.treeList.cells) pages += TreePool::pagesFor(cell.count);
  for (const BlockGrid& grid : grids) {
    // One more has room for single trees.
    if (grid.stand)
      pages += double(grid.blocks.x) * grid.blocks.y * (TreePool::pagesFor(grid.candidates(manifest, {0, 0})) + 1);
  }
  return uint32_t(std::clamp<double>(pages, 1, wgsl::kMaxPages));
}

}  // namespace farfield::forest
