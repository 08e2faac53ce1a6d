#include "support/memory_site.h"

#include "core/native/file.h"
#include "support/results.h"
#include "world/tile_codec.h"

namespace farfield::test {
namespace {

using Channels = std::vector<std::function<double(dvec2)>>;

world::Tile sampleTile(const world::Pyramid& pyramid, world::TileKey key, const Channels& channels) {
  world::Tile tile{world::tileSide(pyramid)};
  for (const auto& channel : channels) {
    for (int i = 0; i < tile.side * tile.side; ++i) {
      const ivec2 sample = key.at * pyramid.tileCells + ivec2(i % tile.side, i / tile.side) - world::Tile::kApron;
      tile.values.push_back(float(channel(pyramid.origin + dvec2(sample * (1 << key.level)) * pyramid.spacing)));
    }
  }
  return tile;
}

Bytes encodeTile(const world::Pyramid& pyramid, const world::Tile& tile) {
  std::vector<int32_t> levels;
  levels.reserve(tile.values.size());
  for (const float value : tile.values) levels.push_back(world::levelOf(pyramid, value));
  return world::encodeLevels(levels, tile.side);
}

float cubicThroughTile(const world::Tile& tile, vec2 at) {
  const auto spline = [](float t, auto value) {
    const float a = value(-1), b = value(0), c = value(1), d = value(2);
    return b + 0.5f * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  };
  const ivec2 cell = glm::min(ivec2(at), tile.side - 4);
  const vec2 t = at - vec2(cell);
  return spline(t.y, [&](int y) { return spline(t.x, [&](int x) { return tile.at(cell.x + x, cell.y + y); }); });
}

world::TileRecord measureTile(const world::Pyramid& pyramid, world::TileKey key, const world::Tile& tile,
                              const std::function<double(dvec2)>& exact) {
  const int span = pyramid.tileCells << key.level;
  const ivec2 first = key.at * span, size = glm::min(pyramid.samples - first, span + 1);
  world::TileRecord record{.low = world::kMaxHeight, .high = -world::kMaxHeight};
  for (int i = 0; i < size.x * size.y; ++i) {
    const ivec2 at(i % size.x, i / size.x);
    const auto unrounded = float(exact(pyramid.origin + dvec2(first + at) * pyramid.spacing));
    const float value = world::valueOf(pyramid, world::levelOf(pyramid, unrounded));
    record.low = std::min(record.low, value);
    record.high = std::max(record.high, value);
    if (key.level == 0) continue;
    record.error = std::max(record.error, std::abs(cubicThroughTile(tile, vec2(at) / float(1 << key.level)) - value));
  }
  return record;
}

}  // namespace

MemorySite::MemorySite(const TerrainSketch& sketch) {
  world::Terrain& terrain = manifest.terrain;
  terrain.heights = addPyramid(sketch, {sketch.height}, sketch.step);
  terrain.heldSteps = sketch.heldSteps;
  terrain.smoothCoast = sketch.smoothCoast;
  if (!sketch.masks.empty()) terrain.masks = addPyramid(sketch, sketch.masks, 1.0 / 255);
  if (sketch.drape) {
    const auto channel = [&](int c) { return [&sketch, c](dvec2 p) { return double(sketch.drape(p)[c]); }; };
    terrain.drape = addPyramid(sketch, {channel(0), channel(1), channel(2)}, 1.0 / 255);
  }
  const double eye = sketch.height({0, 0}) + 1.7;
  manifest.start = {{0, eye, 0}, {0, eye, -100}};
}

world::Pyramid MemorySite::addPyramid(const TerrainSketch& sketch, const Channels& channels, double step) {
  world::Pyramid pyramid{.samples = sketch.samples,
                         .origin = -0.5 * dvec2(sketch.samples - 1) * sketch.spacing,
                         .spacing = sketch.spacing,
                         .tileCells = sketch.tileCells,
                         .channels = int(channels.size()),
                         .step = step};
  for (int level = 0; level < pyramid.levels(); ++level) {
    const ivec2 count = pyramid.tileCount(level);
    for (int i = 0; i < count.x * count.y; ++i) {
      const world::TileKey key{level, {i % count.x, i / count.x}};
      const world::Tile tile = sampleTile(pyramid, key, channels);
      pyramid.tiles.push_back(measureTile(pyramid, key, tile, channels[0]));
      pyramid.tiles.back().file = add(encodeTile(pyramid, tile));
    }
  }
  return pyramid;
}

world::FileRef MemorySite::add(Bytes content) {
  const auto file = world::FileRef::of(content);
  files[file.name()] = std::move(content);
  return file;
}

void MemorySite::writeTo(const std::filesystem::path& folder) const {
  std::filesystem::create_directories(folder / "data");
  for (const auto& [name, content] : files) must(writeFile(folder / name, content));
  must(writeFile(folder / world::kManifestName, world::encodeManifest(manifest)));
}

void MemorySite::fetch(uint32_t /*id*/, const std::string& name, Done done) {
  if (name == world::kManifestName) return done(world::encodeManifest(manifest));
  const auto found = files.find(name);
  done(found == files.end() ? Result<Bytes>(fail("there is no ", name)) : found->second);
}

std::shared_ptr<const world::Tile> MemorySite::tile(const world::Pyramid& pyramid, world::TileKey key) {
  const std::scoped_lock lock(mutex_);
  const world::FileRef& file = pyramid.record(key).file;
  auto& tile = decoded_[{&pyramid, file.hash}];
  if (!tile) tile = std::make_shared<world::Tile>(must(world::decodeTile(pyramid, files.at(file.name()))));
  return tile;
}

std::shared_ptr<const std::vector<world::Tree>> MemorySite::listedTrees(ivec2 cell) {
  const world::TreeList& list = manifest.treeList;
  const world::FileRef& file = list.cells.at(size_t(cell.y) * size_t(list.cellCount.x) + size_t(cell.x)).file;
  if (!file) return std::make_shared<std::vector<world::Tree>>();
  return std::make_shared<std::vector<world::Tree>>(
      must(world::decodeTrees(files.at(file.name()), list.regionOf(cell), manifest.species.size())));
}

}  // namespace farfield::test
