#include "editing/edited_world.h"

#include <random>

#include "core/hash.h"
#include "editor/list/lines.h"
#include "editor/publish.h"
#include "farfield/controls.h"
#include "stream/native/site_folder.h"
#include "support/folders.h"
#include "world/edits/edit_codec.h"

namespace farfield::test {
namespace {

/// The least that a manifest accepts.
world::Atlas someAtlas(MemorySite& site) {
  const world::FileRef file = site.add({0});
  world::Atlas atlas{.levels = {{world::kMinTilePixels, file, file, file}}};
  atlas.outlines.resize(size_t(atlas.grid.tileCount()) * sizeof(world::TileOutline));
  atlas.silhouettes.resize(world::kSilhouetteRows);
  return atlas;
}

/// A build numbers the features that are left, and a live world all that there have been.
world::EditTile withoutOrders(const world::EditGrid& grid, world::TileKey key, world::EditTile tile) {
  if (tile.solids) {
    world::SolidList solids = *tile.solids;
    for (world::Solid& solid : solids) solid.order = 0;
    tile.solids = std::make_shared<world::SolidList>(solids);
  }
  if (!tile.features) return tile;
  std::vector<world::Shape> shapes = tile.features->whole().shapes;
  std::vector<world::PlantedTree> trees = tile.features->trees();
  for (world::Shape& shape : shapes) shape.order = 0;
  for (world::PlantedTree& tree : trees) tree.order = 0;
  tile.features = std::make_shared<world::Features>(grid, key, shapes, trees);
  return tile;
}

}  // namespace

double hills(dvec2 p) { return 1000 + 30 * std::sin(p.x / 210) * std::cos(p.y / 170) + 0.05 * p.x; }

std::shared_ptr<MemorySite> landOf(const TerrainSketch& sketch) {
  auto site = std::make_shared<MemorySite>(sketch);
  site->manifest.layers = {{.name = "grass"},
                           {.name = "rock", .rule = {.slope = {40, 90}}},
                           {.name = "cobbles", .spare = true, .paving = true}};
  const world::Atlas atlas = someAtlas(*site);
  const world::Rule gentle{.slope = {0, 45}};
  site->manifest.species = {{.name = "fir", .atlas = atlas, .rule = gentle, .density = 0.3f},
                            {.name = "birch", .atlas = atlas, .rule = gentle, .density = 0.2f},
                            {.name = "boulder",
                             .atlas = atlas,
                             .height = 1.5f,
                             .radius = 1.5f,
                             .trunkRadius = 1.2f,
                             .rule = gentle,
                             .density = 0}};
  return site;
}

EditedWorld::EditedWorld(const std::shared_ptr<Source>& source) {
  World::open(source, [&](const Result<std::shared_ptr<World>>& opened) { world = must(opened); });
}

Status EditedWorld::tryEdit(const std::string& lines, bool together) {
  return await<std::monostate>([&](const auto& done) { world->editLines(lines, together, done); });
}

void EditedWorld::amend(const std::string& line) {
  const edits::Edit edit = must(editor::readEdits(line, world->state().site.manifest().terrain)).edits.at(0);
  must(await<std::monostate>([&](const auto& done) { world->amend(edit, done); }));
}

bool EditedWorld::undo() {
  return must(await<bool>([&](const auto& done) { world->undo(done); }));
}
bool EditedWorld::redo() {
  return must(await<bool>([&](const auto& done) { world->redo(done); }));
}

double EditedWorld::height(dvec2 position) {
  return must(await<Ground>([&](const auto& done) { world->groundAt(position.x, position.y, done); })).position.y;
}

std::vector<PlacedTree> EditedWorld::trees(dvec2 centre, double radius) {
  return must(
      await<std::vector<PlacedTree>>([&](const auto& done) { world->treesNear(centre.x, centre.y, radius, done); }));
}

world::Painted EditedWorld::paint(dvec2 position) {
  stream::Site& site = world->state().site;
  const auto attempt = [&] { return world::EditReader(site.manifest().terrain.heights, site).paintAt(position); };
  return must(await<world::Painted>([&](const auto& done) { world->state().ask<world::Painted>(attempt, done); }));
}

world::RayHit EditedWorld::hit(dvec3 origin, dvec3 direction) {
  stream::Site& site = world->state().site;
  const auto attempt = [&] { return solids::SolidRays(site).firstHit(origin, direction, 1e4); };
  return must(await<world::RayHit>([&](const auto& done) { world->state().ask<world::RayHit>(attempt, done); }));
}

Vec3 EditedWorld::walk(const Camera& start, double seconds) {
  Controls controls(world);
  controls.setCamera(start);
  for (double walked = 0; walked < seconds; walked += 0.05) {
    do world->update(++seconds_);
    while (world->busy());
    controls.step({.forward = controls.arriving() ? 0.0 : 1.0}, 0.05);
  }
  const Vec3 eye = controls.camera().eye;
  return {eye.x, eye.y - 1.7, eye.z};
}

uint64_t EditedWorld::fingerprint() {
  stream::Site& site = world->state().site;
  const world::EditGrid grid(site.manifest().terrain.heights);
  uint64_t all = 0;
  for (std::vector<world::TileKey> due{{grid.top}}; !due.empty();) {
    const world::TileKey key = due.back();
    const auto tile = site.editTile(key);
    if (!tile) {
      world->update(++seconds_);
      continue;
    }
    due.pop_back();
    Bytes bytes;
    world::appendEditTile(grid.codeOf(key), withoutOrders(grid, key, *tile), world::Packing::Plain, bytes);
    all = hashBytes(bytes, all);
    for (int quarter = 0; quarter < 4; ++quarter) {
      if (tile->quarters[size_t(quarter)].kinds != 0) due.push_back(key.child(quarter));
    }
  }
  return all;
}

void publishInto(const std::shared_ptr<MemorySite>& site, const std::string& lines) {
  const ScratchFolder folder;
  site->writeTo(folder.path());
  stream::SiteFolder tiles(folder.path(), site->manifest);
  editor::Editor editor(tiles.manifest(), tiles, editor::Editor::History::Dropped);
  if (const world::FileRef features = site->manifest.edits.features) {
    const Bytes& text = site->files.at(features.name());
    must(editor.adopt(std::string(text.begin(), text.end())));
  }
  const auto outcome = editor::outcomeOf(must(editor::readEdits(lines, site->manifest.terrain)).edits);
  const auto features = std::ranges::find(outcome, nullptr, editor::brushOf);
  for (const edits::Edit& stroke : std::span(outcome.begin(), features)) ASSERT_TRUE(editor.tryEdit(stroke));
  ASSERT_TRUE(editor.tryLay({features, outcome.end()}, {}));
  const editor::SiteFiles files{
      [&](const world::FileRef& file) { return tiles.read(file); },
      [&](std::span<const uint8_t> bytes) { return site->add({bytes.begin(), bytes.end()}); }};
  site->manifest.edits = must(editor::publish(editor, tiles.manifest(), files, 100));
}

std::vector<std::string> randomEdits(uint32_t seed, int count, double reach) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return std::round(100 * (low + (high - low) * double(random()) * 0x1p-32)) / 100;
  };
  const auto oneOf = [&](std::initializer_list<const char*> names) {
    return std::string(names.begin()[random() % names.size()]);
  };
  std::vector<std::string> lines, ids;
  while (std::ssize(lines) < count) {
    const double size = std::exp2(between(-1, std::log2(reach / 4)));
    const dvec2 centre{between(-reach / 2, reach / 2), between(-reach / 2, reach / 2)};
    const auto place = [&](dvec2 offset) { return concat("[", centre.x + offset.x, ",", centre.y + offset.y, "]"); };
    const auto path = [&](double length) {
      const dvec2 first{between(-length, -length / 4), between(-length, length)},
          last{between(length / 4, length), between(-length, length)};
      return concat(R"("path":[)", place(first), ",", place({0, 0}), ",", place(last), "]");
    };
    const std::string polygon = concat(R"("polygon":[)", place({-size, -size}), ",", place({size, -size / 2}), ",",
                                       place({size / 4, 0}), ",", place({0, size}), "]");
    const std::string stroke = concat(path(2 * size), R"(,"radius":)", size),
                      brush = random() % 4 == 0 ? polygon : stroke;
    const std::string id = concat(R"("id":"f)", random() % 6, "\""),
                      layer = random() % 3 == 0 ? R"(,"layer":"plan")" : "";
    const double amount = between(-0.4, 0.4) * size, height = hills(centre) + amount / 2;
    const std::vector<std::string> choices{
        concat(R"("raise","amount":)", amount, ",", brush),
        concat(R"("flatten","height":)", height, ",", brush),
        concat(R"("flatten","strength":0.5,)", brush),
        concat(R"("smooth",)", brush),
        concat(R"("ramp",)", stroke),
        concat(R"("roughen","seed":)", random() % 9, ",", brush),
        concat(R"("erode",)", brush),
        concat(R"("stamp","heights":[[0,1,0],[1,0.5,0.2]],"yaw":33,"amount":)", amount, ",", brush),
        concat(R"("paint","material":)", oneOf({R"("rock")", R"("cobbles")", "null"}), ",", brush),
        concat(R"("scatter","species":{"boulder":1,"birch":2},)", brush),
        concat(R"("clear",)", oneOf({"", R"("species":"fir",)"}), brush),
        concat(R"("road",)", id, ",", path(reach / 2)),
        concat(R"("area","material":"rock","species":"birch",)", oneOf({"", R"("height":1001,)"}), id, ",", polygon),
        concat(R"("road",)", id, oneOf({R"(,"bridge":true,)", R"(,"tunnel":true,)"}), path(reach / 4)),
        concat(R"("building",)", id, ",", polygon),
        concat(R"("river",)", id, ",", path(reach / 2)),
        concat(R"("lake",)", id, ",", polygon, size < reach / 32 ? "" : R"(,"islands":3)"),
        concat(R"("lake",)", id, R"(,"at":)", place({0, 0}), R"(,"level":)", height + size / 10),
        concat(R"("tree","species":"fir",)", id, R"(,"at":)", place({0, 0})),
        ids.empty() ? R"("layer","name":"plan","hidden":false)" : concat(R"("remove",)", ids.back()),
        concat(R"("layer","name":"plan","hidden":)", oneOf({"true", "false"}))};
    const std::string& choice = choices[random() % choices.size()];
    if (choice.starts_with(R"("remove")")) {
      ids.pop_back();
    } else if (choice.find(id) != std::string::npos && std::ranges::find(ids, id) == ids.end()) {
      ids.push_back(id);
    }
    lines.push_back(concat(R"({"type":)", choice, layer, "}"));
  }
  return lines;
}

std::string joined(std::span<const std::string> lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

}  // namespace farfield::test
