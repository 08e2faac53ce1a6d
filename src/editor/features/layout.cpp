#include "editor/features/layout.h"

#include <algorithm>
#include <utility>

#include "core/hash.h"
#include "editor/features/building.h"
#include "editor/features/lake.h"
#include "editor/features/prop.h"
#include "editor/features/river.h"
#include "editor/features/road.h"
#include "editor/list/names.h"

namespace farfield::editor {
namespace {

using world::Shape, world::snapped;

/// A coarse tile leaves out a road that is narrower than this share of its cells, and an area shorter than this one.
constexpr double kThinnestRoad = 1.0 / 24, kSmallestArea = 0.5;

dvec2 snappedPlace(dvec2 position) {
  return {snapped(position.x, world::kPlaceStep), snapped(position.y, world::kPlaceStep)};
}

/// Trees go with the roads.
Shape::Stage stageOf(const Edit& feature) {
  if (std::holds_alternative<edits::Prop>(feature.action)) return Shape::Stage::Props;
  if (std::holds_alternative<edits::Building>(feature.action)) return Shape::Stage::Buildings;
  if (std::holds_alternative<edits::Area>(feature.action)) return Shape::Stage::Areas;
  if (std::holds_alternative<edits::Lake>(feature.action)) return Shape::Stage::Lakes;
  return std::holds_alternative<edits::River>(feature.action) ? Shape::Stage::Rivers : Shape::Stage::Roads;
}

/// A prop that levels its ground has two turns, and an annotation or a part of a volume none.
bool hasTurn(const Edit& feature, Shape::Stage stage) {
  if (isAnnotation(feature) || isOfVolumes(feature)) return false;
  const auto* prop = std::get_if<edits::Prop>(&feature.action);
  return stageOf(feature) == stage || (prop && prop->level && stage == Shape::Stage::Areas);
}

Region reachOfFeature(const Edit& feature) {
  const auto around = [](std::span<const edits::Place> places, double margin) {
    Region all{toGlm(places.front()), toGlm(places.front())};
    for (const edits::Place& place : places) all = world::hullOf(all, {toGlm(place), toGlm(place)});
    return world::widened(all, dvec2(margin));
  };
  const double bank = 2 + world::bankWidth(world::kDeepestEarthwork);
  if (const auto* road = std::get_if<edits::Road>(&feature.action)) return farthestReachOf(road->path, road->width);
  if (const auto* river = std::get_if<edits::River>(&feature.action)) return farthestReachOf(river->path, river->width);
  if (const auto* area = std::get_if<edits::Area>(&feature.action)) return around(area->polygon, bank);
  if (const auto* lake = std::get_if<edits::Lake>(&feature.action))
    return lake->at ? around({&*lake->at, 1}, 1.1 * kWidestFlood) : around(lake->polygon, bank);
  if (const auto* building = std::get_if<edits::Building>(&feature.action)) {
    // The middle of its own box may lie outside the upright one.
    return around(building->polygon, 1 + glm::length(around(building->polygon, 0).size()) / 2);
  }
  if (const auto* prop = std::get_if<edits::Prop>(&feature.action))
    return around(placesOf(*prop), prop->level ? bank + 2 * world::kLargestSolid : 1);
  return around({&std::get<edits::Tree>(feature.action).at, 1}, 1);
}

Shape shapeOf(const world::Manifest& manifest, const edits::Area& area, Land& land) {
  Shape shape{.material = area.material ? int(*materialNamed(manifest, *area.material)) : -1,
              .graded = area.height.has_value(),
              .mix = sowingsOf(manifest, area.species, area.density)};
  const std::vector<dvec2> corners = cornersOf(area.polygon, true);
  const double height = snapped(area.height.value_or(0), world::kHeightStep);
  const dvec2 rim = shape.graded ? rimOf(corners, land, Land::Stage::Strokes) : dvec2(height);
  const double depth = std::max(height - rim.x, rim.y - height);
  for (const dvec2 corner : corners) shape.points.push_back({snappedPlace(corner), float(height), storedDepth(depth)});
  return shape;
}

world::PlantedTree treeOf(const world::Manifest& manifest, const edits::Tree& tree) {
  const uint32_t species = *speciesNamed(manifest, tree.species);
  const dvec2 at = snappedPlace(toGlm(tree.at));
  const double height =
      tree.height.value_or(manifest.species[species].height * manifest.species[species].typicalScale());
  const double yaw = tree.yaw.value_or(360 * unitFromHash(hashCell(glm::clamp(at * 16.0, -1e9, 1e9), 0)));
  return {0, species, at, float(snapped(std::clamp(height, 0.01, 1000.0), world::kHeightStep)),
          float(snapped(glm::radians(glm::mod(yaw, 360.0)), world::kHeadingStep))};
}

/// Nothing outside the world.
std::optional<TileKey> tileHolding(const world::EditGrid& grid, int level, dvec2 at) {
  if (!grid.regionOf(0, grid.cellsAt(0)).contains(at)) return std::nullopt;
  return tileNearest(grid, level, at);
}

/// A river with no level flows from its higher end, even if it stops before it comes to the other.
const edits::River* followsItsEnds(const Edit* feature) {
  const auto* river = feature ? std::get_if<edits::River>(&feature->action) : nullptr;
  return river && !river->level ? river : nullptr;
}

bool runsThrough(const Shape& shape, const Region& region) {
  const Region near =
      world::widened(region, dvec2(shape.halfWidth + wgsl::kShoulder + (shape.graded ? 1 : kBridgeLookout)));
  for (size_t i = shape.isLine() ? 1 : 0; i < shape.points.size(); ++i) {
    if (world::segmentTouches(shape.points[(i > 0 ? i : shape.points.size()) - 1].at, shape.points[i].at, near))
      return true;
  }
  return false;
}

}  // namespace

void Layout::redefine(uint32_t order, const Edit* before) {
  const Edit* now = shown_(order);
  if ((before && isOfVolumes(*before)) || (now && isOfVolumes(*now))) volumes_.redefine(order);
  for (auto stage = Shape::Stage::Areas; stage <= Shape::Stage::Props; stage = Shape::Stage(int(stage) + 1)) {
    if (before && hasTurn(*before, stage)) {
      std::optional<Region>& earlier = due_[{stage, order}];
      earlier = world::hullOf(earlier.value_or(reachOfFeature(*before)), reachOfFeature(*before));
    }
    if (now && hasTurn(*now, stage)) due_.try_emplace({stage, order});
  }
  redefined_.insert(order);
}

void Layout::adopt(uint32_t order, const Edit& feature) {
  if (isOfVolumes(feature)) volumes_.adopt(order, feature);
  const auto* lake = std::get_if<edits::Lake>(&feature.action);
  if (lake && lake->at) floods_[order] = reachOfFeature(feature);
  if (followsItsEnds(&feature)) freeRivers_.insert(order);
}

void Layout::forEachTile(TileKey key, const Region& region,
                         const std::function<void(TileKey, const EditTile&)>& visit) {
  const world::EditGrid& grid = store_.grid();
  const TilePointer tile = store_.editTile(key);
  visit(key, *tile);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Region part = world::widened(grid.regionOf(key.child(quarter)), 2.0 * grid.cellSize(key.level - 1));
    if ((tile->quarters[size_t(quarter)].kinds & (world::kEditsFeatures | world::kEditsSolids)) != 0 &&
        world::overlap(part, region))
      forEachTile(key.child(quarter), region, visit);
  }
}

void Layout::markUnder(const Region& region, Turn first) {
  volumes_.reshape(region);
  for (const auto& [order, seen] : floods_) {
    if (first.first <= Shape::Stage::Areas && world::overlap(seen, region))
      due_.try_emplace({Shape::Stage::Lakes, order});
  }
  const Region around = world::widened(region, dvec2(kBridgeLookout));
  for (const uint32_t order : freeRivers_) {
    const edits::River* river = first.first < Shape::Stage::Rivers ? followsItsEnds(shown_(order)) : nullptr;
    if (river && (around.contains(toGlm(river->path.front())) || around.contains(toGlm(river->path.back()))))
      due_.try_emplace({Shape::Stage::Rivers, order});
  }
  forEachTile({store_.grid().top}, around, [&](TileKey key, const EditTile& tile) {
    for (const world::Solid& solid : tile.solidList()) {
      if (!solid.bay() && turnOfSolid(solid) >= first &&
          world::widened(region, dvec2(solid.radius + 1)).contains(xz(solid.position)))
        due_.try_emplace(turnOfSolid(solid));
    }
    if (key.level != store_.grid().featureLevel || !tile.features) return;
    for (const Shape& shape : tile.features->whole().shapes) {
      const Turn turn{shape.stage(), shape.order};
      if ((shape.graded || shape.isRoad()) && turn >= first && runsThrough(shape, region)) due_.try_emplace(turn);
    }
  });
}

Pieces Layout::wholeOf(Turn turn, const Edit& feature) {
  const uint32_t order = turn.second;
  Land land(manifest_, tiles_, store_, store_);
  const RoadAt earlierRoad = [&](dvec2 position) { return drafts_.roadAt(position, order); };
  Pieces whole;
  std::vector<std::string> notes;
  if (const auto* building = std::get_if<edits::Building>(&feature.action)) {
    whole.solids.push_back(standBuilding(*building, land));
  } else if (const auto* road = std::get_if<edits::Road>(&feature.action)) {
    const int material = road->material ? int(*materialNamed(manifest_, *road->material)) : usualPaving(manifest_);
    auto [runs, bays] = gradeRoad(*road, order, material, earlierRoad, land);
    whole = {.shapes = std::move(runs), .solids = std::move(bays)};
  } else if (const auto* area = std::get_if<edits::Area>(&feature.action)) {
    whole.shapes.emplace_back(shapeOf(manifest_, *area, land)).order = order;
  } else if (const auto* river = std::get_if<edits::River>(&feature.action)) {
    if (auto shape = gradeRiver(*river, order, land, notes)) whole.shapes.push_back(*std::move(shape));
    if (followsItsEnds(&feature)) freeRivers_.insert(order);
  } else if (const auto* lake = std::get_if<edits::Lake>(&feature.action)) {
    auto [shape, seen] = layLake(*lake, order, land, notes);
    if (shape) whole.shapes.push_back(*std::move(shape));
    // It only grows, since this work may yet be taken back.
    if (seen) floods_[order] = world::hullOf(floods_.try_emplace(order, *seen).first->second, *seen);
  } else if (const auto* prop = std::get_if<edits::Prop>(&feature.action)) {
    if (turn.first == Shape::Stage::Props) whole.solids = standProps(manifest_, *prop, land);
    for (const edits::Area& terrace :
         turn.first == Shape::Stage::Areas ? terracesOf(manifest_, *prop, land) : std::vector<edits::Area>())
      whole.shapes.emplace_back(shapeOf(manifest_, terrace, land)).order = order;
  } else {
    whole.trees.emplace_back(treeOf(manifest_, std::get<edits::Tree>(feature.action))).order = order;
  }
  const std::string& id = *featureIdOf(feature);
  for (world::Solid& solid : whole.solids) {
    solid.order = order;
    solid.id = id;
  }
  for (size_t i = 0; redefined_.contains(order) && i < notes.size(); ++i)
    notes_.push_back(concat(id.empty() ? "A " : "The ", kEditTypes[feature.action.index()],
                            id.empty() ? "" : " '" + id + "'", ": ", notes[i]));
  return whole;
}

void Layout::cut(TileKey key, const Pieces& pieces, std::map<uint64_t, Pieces>& cuts) const {
  const world::EditGrid& grid = store_.grid();
  if (!grid.tilesAt(key.level).contains(key.at)) return;
  const double cell = grid.cellWidth(key.level);
  Pieces own;
  for (const Shape& shape : pieces.shapes)
    appendClipped(shape, world::widened(grid.regionOf(key), dvec2(cell)), own.shapes);
  if (!pieces.trees.empty() && tileHolding(grid, key.level, pieces.trees.front().at) == key) own.trees = pieces.trees;
  if (own.shapes.empty() && own.trees.empty()) return;
  if (key.level == grid.featureLevel) {
    cuts[grid.codeOf(key)] = std::move(own);
    return;
  }
  for (int quarter = 0; quarter < 4; ++quarter) cut(key.child(quarter), own, cuts);
  for (const Shape& shape : own.shapes) {
    if (shape.isLine() ? 2 * shape.halfWidth < kThinnestRoad * cell
                       : glm::length(shape.region().size()) < kSmallestArea * cell)
      continue;
    cuts[grid.codeOf(key)].shapes.emplace_back(simplified(shape, cell / 4)).graded &= !shape.isLine();
  }
}

void Layout::lay(Turn turn, const std::optional<Region>& earlier) {
  const world::EditGrid& grid = store_.grid();
  const Edit* feature = shown_(turn.second);
  std::map<uint64_t, Pieces> cuts;
  std::optional<Region> held = earlier;
  if (feature && hasTurn(*feature, turn.first)) {
    Pieces whole = wholeOf(turn, *feature);
    cut({grid.top}, whole, cuts);
    for (world::Solid& solid : whole.solids) {
      if (const auto key = tileHolding(grid, grid.featureLevel, xz(solid.position)))
        cuts[grid.codeOf(*key)].solids.push_back(std::move(solid));
    }
    held = world::hullOf(held.value_or(reachOfFeature(*feature)), reachOfFeature(*feature));
  }
  if (!held || store_.incomplete) return;
  forEachTile({grid.top}, *held, [&](TileKey key, const EditTile& tile) {
    if ((tile.features && (std::ranges::binary_search(tile.features->whole().shapes, turn, {}, turnOfShape) ||
                           std::ranges::binary_search(tile.features->trees(), turn, {}, turnOfTree))) ||
        std::ranges::binary_search(tile.solidList(), turn, {}, turnOfSolid))
      cuts.try_emplace(grid.codeOf(key));
  });
  // Each feature sees the stages before its own. Rivers and roads also see the earlier ones of their kind.
  const Turn next{turn.first, turn.first >= Shape::Stage::Rivers ? turn.second + 1 : UINT32_MAX};
  for (const auto& [code, pieces] : cuts) {
    const TileKey key = grid.keyOf(code).value_or(TileKey());
    if (const auto changed =
            turn.first <= Shape::Stage::Roads ? drafts_.replaceShapes(key, turn, pieces) : std::nullopt)
      markUnder(*changed, next);
    if (turn.first >= Shape::Stage::Roads) drafts_.replaceSolids(key, turn, pieces.solids);
  }
}

void Layout::layTown() {
  const world::EditGrid& grid = store_.grid();
  std::map<uint64_t, std::vector<std::pair<Turn, std::optional<Region>>>> byTile;
  while (!due_.empty() && due_.begin()->first.first == Shape::Stage::Buildings) {
    const auto next = due_.extract(due_.begin());
    const Edit* feature = shown_(next.key().second);
    const Region reach = feature && hasTurn(*feature, Shape::Stage::Buildings) ? reachOfFeature(*feature) : Region();
    byTile[grid.codeOf(tileNearest(grid, grid.featureLevel, reach.low))].emplace_back(next.key(), next.mapped());
  }
  for (const auto& [code, turns] : byTile) {
    for (const auto& [turn, earlier] : turns) lay(turn, earlier);
    const TileKey key = grid.keyOf(code).value_or(TileKey());
    // In the order of their codes, a tile comes after those to its west and north that reach into it.
    drafts_.renew(key);
    drafts_.flush();
  }
}

std::vector<std::string> Layout::update(const std::function<void(double)>& report) {
  for (size_t done = 0; !due_.empty() && !store_.incomplete; ++done) {
    constexpr size_t kTown = 5000;
    if (due_.begin()->first.first == Shape::Stage::Buildings && due_.size() > kTown) {
      layTown();
      continue;
    }
    const auto next = due_.extract(due_.begin());
    const Shape::Stage stage = next.key().first;
    lay(next.key(), next.mapped());
    // Roads find each other in the drafts. All else reads the store.
    if (stage == Shape::Stage::Rivers) drafts_.flush(store_.grid().featureLevel);
    if (!due_.empty() && due_.begin()->first.first != stage) drafts_.flush();
    if (report && done % 256 == 0) report(double(done) / double(done + due_.size() + 1));
  }
  drafts_.flush();
  volumes_.update(report);
  due_.clear();
  redefined_.clear();
  return std::exchange(notes_, {});
}

}  // namespace farfield::editor
