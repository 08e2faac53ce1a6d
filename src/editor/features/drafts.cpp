#include "editor/features/drafts.h"

#include <algorithm>

#include "editor/changes.h"

namespace farfield::editor {
namespace {

template <class T>
void splice(std::vector<T>& all, ptrdiff_t first, ptrdiff_t count, const std::vector<T>& with) {
  all.insert(all.erase(all.begin() + first, all.begin() + first + count), with.begin(), with.end());
}

}  // namespace

Turn turnOfSolid(const world::Solid& solid) {
  using Stage = world::Shape::Stage;
  const world::House* house = solid.house();
  if (house) return {Stage::Buildings, solid.order};
  return {solid.prop() ? Stage::Props : Stage::Roads, solid.order};
}

TileKey tileNearest(const world::EditGrid& grid, int level, dvec2 at) {
  const ivec2 tile = world::cellUnder((at - grid.origin) / grid.cellSize(level + world::kEditTileShift));
  return {level, glm::clamp(tile, ivec2(0), grid.tilesAt(level).high - 1)};
}

Drafts::Draft& Drafts::draftOf(TileKey key) {
  const auto [entry, isNew] = features_.try_emplace(store_.grid().codeOf(key));
  Draft& draft = entry->second;
  if (const auto features = isNew ? store_.editTile(key)->features : nullptr) {
    draft = {.shapes = features->whole().shapes, .trees = features->trees()};
    for (const world::Shape& shape : draft.shapes) draft.regions.push_back(shape.region());
  }
  return draft;
}

std::optional<Region> Drafts::replaceShapes(TileKey key, Turn turn, const Pieces& pieces) {
  Draft& draft = draftOf(key);
  const auto shapes = std::ranges::equal_range(draft.shapes, turn, {}, turnOfShape);
  const auto trees = std::ranges::equal_range(draft.trees, turn, {}, turnOfTree);
  if (std::ranges::equal(shapes, pieces.shapes) && std::ranges::equal(trees, pieces.trees)) return std::nullopt;
  const auto changed = regionOfDifference(store_.grid(), key, {shapes, trees}, {pieces.shapes, pieces.trees});
  std::vector<Region> regions;
  regions.reserve(pieces.shapes.size());
  for (const world::Shape& shape : pieces.shapes) regions.push_back(shape.region());
  splice(draft.regions, shapes.begin() - draft.shapes.begin(), std::ssize(shapes), regions);
  splice(draft.shapes, shapes.begin() - draft.shapes.begin(), std::ssize(shapes), pieces.shapes);
  splice(draft.trees, trees.begin() - draft.trees.begin(), std::ssize(trees), pieces.trees);
  draft.changed = true;
  near_.reset();
  return changed;
}

void Drafts::replaceSolids(TileKey key, Turn turn, const world::SolidList& solids) {
  const uint64_t code = store_.grid().codeOf(key);
  const TilePointer stored = store_.editTile(key);
  const std::span all = solids_.contains(code) ? solids_[code] : stored->solidList();
  const auto own = std::ranges::equal_range(all, turn, {}, turnOfSolid);
  if (std::ranges::equal(own, solids)) return;
  splice(solids_.try_emplace(code, all.begin(), all.end()).first->second, own.begin() - all.begin(), std::ssize(own),
         solids);
}

world::RoadPoint Drafts::roadAt(dvec2 position, uint32_t before) {
  constexpr double kNear = 24;
  const TileKey key = tileNearest(store_.grid(), store_.grid().featureLevel, position);
  if (!near_ || near_->key != key || !near_->region.contains(position)) {
    NearRoads near{key, {position - kNear, position + kNear}};
    const Draft& draft = draftOf(key);
    for (size_t i = 0; i < draft.shapes.size(); ++i) {
      if (world::overlap(draft.regions[i], near.region) && draft.shapes[i].isRoad())
        appendClipped(draft.shapes[i], near.region, near.shapes);
    }
    near_ = std::move(near);
  }
  return world::nearestRoad(near_->shapes, position, before);
}

void Drafts::flush(int coarsest) {
  const world::EditGrid& grid = store_.grid();
  while (!features_.empty()) {
    const auto last = std::prev(features_.end());
    const TileKey key = grid.keyOf(last->first).value_or(TileKey());
    if (key.level > coarsest) break;
    if (auto& [shapes, regions, trees, changed] = last->second; changed) {
      const bool none = shapes.empty() && trees.empty();
      ancestors_.setFeatures(
          key,
          none ? nullptr : std::make_shared<const world::Features>(grid, key, std::move(shapes), std::move(trees)));
    }
    features_.erase(last);
  }
  for (auto& [code, solids] : std::exchange(solids_, {}))
    ancestors_.setSolids(grid.keyOf(code).value_or(TileKey()), std::move(solids));
  near_.reset();
  ancestors_.update();
}

}  // namespace farfield::editor
