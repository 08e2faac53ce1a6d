#include "editor/changes.h"

#include <algorithm>

#include "editor/features/drafts.h"
#include "editor/samples.h"
#include "world/edits/solids_near.h"

namespace farfield::editor {
namespace {

using world::Shape, world::ShapePoint;

/// A road that is longer further back lies where it did.
bool liesAlike(const ShapePoint& a, const ShapePoint& b) {
  return a.at == b.at && a.height == b.height && a.depth == b.depth;
}

bool hasSegment(const Shape& road, const ShapePoint& a, const ShapePoint& b) {
  return std::ranges::adjacent_find(road.points, [&](const ShapePoint& c, const ShapePoint& d) {
           return liesAlike(a, c) && liesAlike(b, d);
         }) != road.points.end();
}

/// Calls `add` with the region of each part of `own` that `other` lacks.
void forEachUnshared(const FeatureParts& own, const FeatureParts& other, auto&& add) {
  for (const Shape& shape : own.shapes) {
    const auto others = std::ranges::equal_range(other.shapes, turnOfShape(shape), {}, turnOfShape);
    if (std::ranges::find(others, shape) != others.end()) continue;
    if (!shape.isLine()) add(shape.region());
    for (size_t i = 1; shape.isLine() && i < shape.points.size(); ++i) {
      const ShapePoint &a = shape.points[i - 1], &b = shape.points[i];
      const auto shares = [&](const Shape& road) {
        return road.halfWidth == shape.halfWidth && road.material == shape.material && road.bed == shape.bed &&
               road.graded == shape.graded && hasSegment(road, a, b);
      };
      if (std::ranges::none_of(others, shares))
        add(world::widened({glm::min(a.at, b.at), glm::max(a.at, b.at)},
                           dvec2(std::max(shape.reachAt(a), shape.reachAt(b)))));
    }
  }
  for (const world::PlantedTree& tree : own.trees) {
    if (std::ranges::find(other.trees, tree) == other.trees.end()) add(Region{tree.at, tree.at});
  }
}

FeatureParts partsOf(const EditTile& tile) {
  return tile.features ? FeatureParts{tile.features->whole().shapes, tile.features->trees()} : FeatureParts();
}

/// Where plants must be placed anew: around the props between what two lists share at their start and at their end.
void appendPropChanges(std::span<const world::Solid> before, std::span<const world::Solid> after,
                       std::vector<world::Change>& changes) {
  while (!before.empty() && !after.empty() && before.front() == after.front()) {
    before = before.subspan(1);
    after = after.subspan(1);
  }
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before = before.first(before.size() - 1);
    after = after.first(after.size() - 1);
  }
  for (const auto solids : {before, after}) {
    std::optional<Region> all;
    for (const world::Solid& solid : solids) {
      const Region own =
          world::widened({xz(solid.position), xz(solid.position)}, dvec2(solid.radius + world::kWidestClearance));
      if (!solid.bay()) all = world::hullOf(all.value_or(own), own);
    }
    if (all) changes.push_back({world::kEditsPlants, *all});
  }
}

/// Plants give way where the openings differ.
void appendVolumeChanges(const world::EditGrid& grid, TileKey key, const world::Volume* before,
                         const world::Volume* after, std::vector<world::Change>& changes) {
  changes.push_back({world::kEditsVolume, grid.regionOf(key)});
  for (const auto& [own, other] : {std::pair(before, after), std::pair(after, before)}) {
    for (size_t i = 0; own && i < own->openings.size(); ++i) {
      const world::Opening& opening = own->openings[i];
      if (other && std::ranges::count(other->openings, opening) > 0) continue;
      changes.push_back({world::kEditsPlants,
                         world::widened(grid.regionOf({grid.volumeLevel, opening.tile}), dvec2(world::kWidestRoots))});
    }
  }
}

}  // namespace

std::optional<Region> regionOfDifference(const world::EditGrid& grid, TileKey key, const FeatureParts& before,
                                         const FeatureParts& after) {
  if (key.level != grid.featureLevel) return std::nullopt;
  std::optional<Region> all;
  const auto add = [&](const Region& region) { all = all ? world::hullOf(*all, region) : region; };
  forEachUnshared(before, after, add);
  forEachUnshared(after, before, add);
  const Region tile = grid.regionOf(key);
  if (!all || !world::overlap(*all, tile)) return std::nullopt;
  return Region{glm::max(all->low, tile.low), glm::min(all->high, tile.high)};
}

void appendChanges(const world::EditGrid& grid, TileKey key, const EditTile& before, const EditTile& after,
                   std::vector<world::Change>& changes) {
  if (const auto [samples, kinds] = differenceOf(before.own, after.own); kinds != 0) {
    changes.push_back({kinds, regionShapedBy(grid, key, samples)});
  }
  if (before.solids != after.solids) appendPropChanges(before.solidList(), after.solidList(), changes);
  if (before.volume != after.volume && key.level == grid.volumeLevel)
    appendVolumeChanges(grid, key, before.volume.get(), after.volume.get(), changes);
  if (before.tunnels != after.tunnels)
    appendVolumeChanges(grid, key, before.tunnels.get(), after.tunnels.get(), changes);
  if (before.features == after.features) return;
  if (const auto region = regionOfDifference(grid, key, partsOf(before), partsOf(after)))
    changes.push_back({world::kEditsAll, *region});
}

void joinChanges(std::vector<world::Change>& changes) {
  constexpr size_t kFewChanges = 16;
  const auto area = [](const Region& region) { return region.size().x * region.size().y; };
  for (double waste = 1.5; changes.size() > 1; waste *= 4) {
    std::vector<world::Change> joined;
    for (const world::Change& change : changes) {
      const Region hull = joined.empty() ? Region() : world::hullOf(joined.back().region, change.region);
      if (!joined.empty() && area(hull) <= waste * (area(joined.back().region) + area(change.region) + 1)) {
        joined.back() = {world::EditKinds(joined.back().kinds | change.kinds), hull};
      } else {
        joined.push_back(change);
      }
    }
    changes = std::move(joined);
    if (changes.size() <= kFewChanges) return;
  }
}

}  // namespace farfield::editor
