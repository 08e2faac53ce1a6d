#include "world/placement.h"

#include <algorithm>

#include "core/hash.h"
#include "world/edits/solids_near.h"
#include "world/edits/volumes_near.h"
#include "world/stand.h"

namespace farfield::world {
namespace {

constexpr int kBatchCells = 64;
constexpr Planting kUntouched;

bool holdsTrunk(const Region& region, const Tree& tree) {
  const dvec2 trunk = xz(tree.position);
  return region.contains(trunk) && trunk.x < region.high.x && trunk.y < region.high.y;
}

bool addPlaced(const Manifest& manifest, const Stand& stand, Surface& surface, const Region& region,
               std::vector<Tree>& trees) {
  const ivec2 first = glm::min(stand.cellAt(region.low), glm::max(stand.cells - 1, 0));
  const ivec2 last = stand.cellAt(region.high) + 1;
  bool complete = true;
  for (int y = first.y; y < last.y; y += kBatchCells) {
    for (int x = first.x; x < last.x; x += kBatchCells) {
      const ivec2 batchEnd = glm::min(ivec2(x, y) + kBatchCells, last);
      complete = placeTrees(manifest, stand, surface, {x, y}, batchEnd, 0, trees) && complete;
    }
  }
  return complete;
}

}  // namespace

bool addListedTrees(const Manifest& manifest, Surface& surface, TreeListSource& lists, const Region& region,
                    std::vector<Tree>& trees) {
  const TreeList& list = manifest.treeList;
  if (list.cells.empty()) return true;
  // Rounding to the codec's step can move a trunk just over its cell's edge.
  constexpr double kSlack = 0.05;
  const auto cellAt = [&](dvec2 position) {
    return ivec2(glm::clamp(glm::floor((position - list.origin) / list.cellSize), dvec2(0), dvec2(list.cellCount - 1)));
  };
  const ivec2 first = cellAt(region.low - kSlack);
  const ivec2 last = cellAt(region.high + kSlack);
  bool complete = true;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const auto keep = [&](const Tree& tree) { return holdsTrunk(region, tree); };
      complete = rootListedTrees(manifest, surface, lists, {x, y}, 0, keep, trees) && complete;
    }
  }
  return complete;
}

bool rootListedTrees(const Manifest& manifest, Surface& surface, TreeListSource& lists, ivec2 cell, double resolution,
                     const std::function<bool(const Tree&)>& keep, std::vector<Tree>& trees) {
  const TreeList& list = manifest.treeList;
  if (list.cells[size_t(cell.y) * size_t(list.cellCount.x) + size_t(cell.x)].count == 0) return true;
  const auto listed = lists.listedTrees(cell);
  if (!listed) return false;
  const size_t first = trees.size();
  for (const Tree& tree : *listed) {
    if (!keep(tree)) continue;
    const dvec2 position = xz(tree.position);
    const auto planting = surface.edits() ? surface.edits()->plantsAt(position) : std::optional(kUntouched);
    if (!planting) return false;
    if ((planting->cleared >> tree.species & 1U) != 0) continue;
    auto ground = surface.sourceAt(position, resolution);
    if (ground) ground = surface.edited(position, *ground, 0, kEditedSlopeStep);
    if (!ground) return false;
    root(trees.emplace_back(tree), manifest.species[tree.species], *ground);
  }
  return clearAroundSolids(manifest, surface, list.regionOf(cell), first, trees) &&
         clearAroundOpenings(manifest, surface, list.regionOf(cell), first, trees);
}

std::optional<std::vector<Tree>> treesIn(const Manifest& manifest, Surface& surface, TreeListSource& lists,
                                         const Region& region) {
  std::vector<Tree> trees;
  bool complete = addListedTrees(manifest, surface, lists, region, trees);
  for (const Stand& stand : standsOf(manifest)) {
    if (!stand.onlySown || surface.edits()) complete = addPlaced(manifest, stand, surface, region, trees) && complete;
  }
  if (!complete) return std::nullopt;
  std::erase_if(trees, [&](const Tree& tree) { return !holdsTrunk(region, tree); });
  return trees;
}

TreeCount countTrees(const Manifest& manifest, Surface& surface, TreeListSource& lists) {
  TreeCount count;
  std::vector<Tree> trees;
  Box{ivec2(0), manifest.treeList.cellCount}.forEach([&](ivec2 at) {
    const TreeList& list = manifest.treeList;
    const auto edits = surface.edits() ? surface.edits()->kindsIn(list.regionOf(at)) : std::nullopt;
    trees.clear();
    const auto all = [](const Tree&) { return true; };
    const bool thinned = (edits.value_or(0) & (kEditsPlants | kEditsFeatures)) != 0 &&
                         rootListedTrees(manifest, surface, lists, at, kRuleResolution, all, trees);
    count.trees += thinned ? trees.size() : list.cells[size_t(at.y) * size_t(list.cellCount.x) + size_t(at.x)].count;
  });
  for (const Stand& stand : standsOf(manifest)) {
    if (stand.onlySown && !surface.edits()) continue;
    // A large stand is sampled: one small patch at a random place in each of at most 64 x 64 equal parts.
    constexpr double kMostCellsCounted = 16e6;
    const bool exact = double(stand.cells.x) * stand.cells.y <= kMostCellsCounted;
    const ivec2 part = exact ? ivec2(kBatchCells) : divideRoundingUp(stand.cells, ivec2(64));
    count.exact = count.exact && exact;
    for (int y = 0; y < stand.cells.y; y += part.y) {
      for (int x = 0; x < stand.cells.x; x += part.x) {
        const ivec2 size = glm::min(part, stand.cells - ivec2(x, y));
        const ivec2 patch = exact ? size : glm::min(size, 12);
        const uvec2 lot(hashCell({x, y}, 1), hashCell({x, y}, 2));
        const ivec2 first = ivec2(x, y) + ivec2(lot % uvec2(size - patch + 1));
        trees.clear();
        placeTrees(manifest, stand, surface, first, first + patch, exact ? 0 : kRuleResolution, trees);
        count.trees += trees.size() * uint64_t(size.x) * uint64_t(size.y) / uint64_t(patch.x * patch.y);
      }
    }
  }
  return count;
}

}  // namespace farfield::world
