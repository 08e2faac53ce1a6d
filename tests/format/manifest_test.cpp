#include <gmock/gmock.h>

#include "core/native/file.h"
#include "stream/native/site_folder.h"
#include "support/folders.h"
#include "support/memory_site.h"
#include "support/results.h"

namespace farfield::world {
namespace {

using test::errorOf, test::must, testing::HasSubstr;

test::TerrainSketch slopeWithMask() {
  return {.height = [](dvec2 p) { return 100 + p.x / 4; }, .masks = {[](dvec2 p) { return p.y > 0 ? 1.0 : 0.0; }}};
}

TEST(Manifest, ComesBackAsItWasWritten) {
  test::MemorySite site(slopeWithMask());
  site.manifest.title = "Vall d'\u00c0neu";
  const Manifest read = must(decodeManifest(encodeManifest(site.manifest)));
  EXPECT_EQ(read.title, site.manifest.title);
  EXPECT_EQ(read.terrain.heightRange(), vec2(36, 164));
  EXPECT_EQ(filesOf(read).size(), site.files.size());
  EXPECT_EQ(encodeManifest(read), encodeManifest(site.manifest));
}

TEST(Manifest, EveryTruncationAndEveryChangedByteIsRefused) {
  const Bytes bytes = encodeManifest(test::MemorySite().manifest);
  for (size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_FALSE(decodeManifest(std::span(bytes).first(at))) << at;
    Bytes changed = bytes;
    changed[at] ^= 4;
    EXPECT_FALSE(decodeManifest(changed)) << at;
  }
}

TEST(Manifest, ALaterVersionAndAWebPageAreNamed) {
  Bytes bytes = encodeManifest(test::MemorySite().manifest);
  bytes[8] = 99;
  EXPECT_THAT(errorOf(decodeManifest(bytes)), HasSubstr("format version 99"));
  EXPECT_THAT(errorOf(decodeManifest(Bytes{'<', 'h', 't', 'm', 'l', '>'})), HasSubstr("web page"));
}

TEST(Manifest, ValuesThatTheEngineCannotUseAreRefused) {
  const test::MemorySite site(slopeWithMask());
  const std::vector<std::pair<const char*, void (*)(Manifest&)>> faults{
      {"tile table", [](Manifest& m) { m.terrain.heights.tiles.pop_back(); }},
      {"tile size", [](Manifest& m) { m.terrain.heights.tileCells = 48; }},
      {"extent", [](Manifest& m) { m.terrain.heights.spacing.x = 0; }},
      {"tile table", [](Manifest& m) { m.terrain.heights.tiles[0].low = NAN; }},
      {"channels", [](Manifest& m) { m.terrain.drape = m.terrain.masks; }},
      {"detail", [](Manifest& m) { m.terrain.detail.strength = -1; }},
      {"lattice", [](Manifest& m) { m.terrain.georeference = Georeference{.lattice = {{0, 0}}}; }},
      {"species", [](Manifest& m) { m.species.resize(kMaxSpecies + 1); }},
      {"mask", [](Manifest& m) { m.species.emplace_back().rule.mask = 1; }},
      {"spacing", [](Manifest& m) { m.species.emplace_back().spacing = 0; }},
      {"tree list", [](Manifest& m) { m.treeList.cellCount = {2, 2}; }},
  };
  for (const auto& [named, spoil] : faults) {
    Manifest manifest = site.manifest;
    spoil(manifest);
    EXPECT_THAT(errorOf(decodeManifest(encodeManifest(manifest))), HasSubstr(named));
  }
}

TEST(SiteFolder, ADamagedTileIsNamedAndNeverUsed) {
  const test::ScratchFolder folder;
  const test::MemorySite memory(slopeWithMask());
  memory.writeTo(folder.path());
  const FileRef file = memory.manifest.terrain.heights.tiles.front().file;
  must(writeFile(folder / file.name(), Bytes(file.bytes, 7)));

  const auto site = must(stream::SiteFolder::open(folder.path()));
  EXPECT_NEAR(site->surface().at({100, 100})->height, 125, 0.01);
  EXPECT_FALSE(site->surface().at({-100, -100}));
  EXPECT_THAT(errorOf(site->status()), HasSubstr(file.name()));
}

TEST(Georeference, FollowsAGridOfDegreesAcrossTheDateLine) {
  const auto lonLat = [](dvec2 p) { return dvec2(179.9 + p.x / 55800, -60 - p.y / 111400); };
  const Georeference place = Georeference::fit({1e5, 1e5}, lonLat);
  for (int i = 0; i < 100; ++i) {
    const dvec2 position = dvec2(ivec2(i % 10, i / 10)) * 22222.0 - 1e5;
    EXPECT_LT(glm::distance(place.positionOf(lonLat(position)), position), 0.005);
    EXPECT_NEAR(std::remainder(place.lonLatOf(position).x - lonLat(position).x, 360.0), 0, 1e-8);
    EXPECT_NEAR(place.lonLatOf(position).y, lonLat(position).y, 1e-8);
  }
  EXPECT_GT(glm::length(place.positionOf({0, 60})), 1e7);
}

}  // namespace
}  // namespace farfield::world
