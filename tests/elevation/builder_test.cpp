#include "core/native/file.h"
#include "elevation/terrain_test.h"
#include "world/surface_patch.h"

namespace farfield::test {
namespace {

using testing::HasSubstr;
namespace fs = std::filesystem;

class Builder : public TerrainTest {
 protected:
  std::unique_ptr<builder::SiteWriter> writer() { return must(builder::SiteWriter::open(folder / "site")); }
  Bytes manifestBytes() { return must(readFile(folder / "site" / world::kManifestName)); }
  std::string textOf(const std::string& name) {
    const Bytes bytes = must(readFile(folder / name));
    return {bytes.begin(), bytes.end()};
  }
  float maskAt(int channel, dvec2 position) { return site->surface().mask(channel, position).value(); }
};

TEST_F(Builder, EachTileRecordsItsTrueRangeAndError) {
  build(write(utmRaster(hills, {600, 530})));
  const world::Pyramid& heights = terrain().heights;
  std::vector<world::TileRecord> found(heights.tiles.size(), {.low = INFINITY, .high = -INFINITY});
  for (int level = 0; level < heights.levels(); ++level) {
    for (int i = 0; i < 600 * 530; ++i) {
      const ivec2 sample(i % 600, i / 600);
      const world::Place place = world::placeOf(heights, positionOf(sample), level);
      const auto exact = float(hills(sample.x, sample.y));
      const auto drawn = float(world::groundOn(terrain(), *site->tile(heights, place.key), place, 0).height);
      world::TileRecord& record = found[heights.indexOf(place.key)];
      record = {{},
                std::min(record.low, exact),
                std::max(record.high, exact),
                std::max(record.error, std::abs(drawn - exact))};
    }
  }
  for (size_t i = 0; i < found.size(); ++i) {
    EXPECT_NEAR(heights.tiles[i].error, found[i].error, 0.05) << i;
    // A tile also covers the samples on its far edges, which the loop gave to its neighbours.
    EXPECT_NEAR(heights.tiles[i].low, found[i].low - 2, 2.01) << i;
    EXPECT_NEAR(heights.tiles[i].high, found[i].high + 2, 2.01) << i;
  }
}

TEST_F(Builder, ShardsMergeIntoTheSameSiteAsOneBuild) {
  const builder::TerrainRecipe recipe{
      {write(utmRaster([](int x, int y) { return x < 9 && y > 250 && y < 260 ? NAN : hills(x, y); }, {300, 1281}))}};
  must(tryBuild(recipe));
  const Bytes single = manifestBytes();
  for (const int count : {3, 6}) {
    fs::remove_all(folder / "site");
    for (int index = 0; index < count; ++index) {
      const std::string name = concat("shard", index, "of", count);
      must(builder::buildTerrainShard(
          recipe, {index, count},
          *must(builder::SiteWriter::open(folder / name, {}, builder::BuildMemory::Owner::Shard)), {}));
      must(writer()->adopt(folder / name));
    }
    must(tryBuild(recipe));
    EXPECT_THAT(notes, HasSubstr("reused 5 of 5 strips"));
    EXPECT_EQ(manifestBytes(), single);
  }
}

TEST_F(Builder, AMergeStartsFromCoarseTilesUnlessAShardIsMissing) {
  builder::TerrainRecipe recipe{.generated = {[](dvec2 at) { return hills(int(at.x), int(at.y)); }, 1, 7},
                                .generatedSize = {300, 3400}};
  must(tryBuild(recipe));
  const Bytes single = manifestBytes();
  for (int index = 0; index < 3; ++index) {
    const auto shard = must(builder::SiteWriter::open(folder / toText(index), {}, builder::BuildMemory::Owner::Shard));
    must(builder::buildTerrainShard(recipe, {index, 3}, *shard, {}));
  }
  for (const int adopted : {3, 2}) {
    fs::remove_all(folder / "site");
    for (int index = 0; index < adopted; ++index) must(writer()->adopt(folder / toText(index)));
    int steps = 0;
    must(builder::buildTerrain(recipe, {}, *writer(), {.step = [&](std::string_view, double) { ++steps; }}));
    EXPECT_EQ(steps, adopted == 3 ? 4 : 14) << "one for each row of the tiles that it starts from";
    must(tryBuild(recipe));
    EXPECT_EQ(manifestBytes(), single);
  }
}

TEST_F(Builder, AnInterruptedBuildLeavesTheOldSiteAndIsResumed) {
  build(write(utmRaster(hills)));
  const Bytes old = manifestBytes();
  const auto source = write(utmRaster(hills, {100, 1025}));
  const Progress interrupt{.step = [](std::string_view, double done) {
    if (done >= 0.5) throw std::runtime_error("interrupted");
  }};
  EXPECT_THROW(void(builder::buildTerrain({{source}}, {}, *writer(), interrupt)), std::runtime_error);
  EXPECT_EQ(manifestBytes(), old);
  site = must(stream::SiteFolder::open(folder / "site"));
  EXPECT_LT(worstMiss(hills), 0.01);

  build(source);
  EXPECT_THAT(notes, HasSubstr("reused 2 of 4 strips"));
  EXPECT_LT(worstMiss(hills), 0.01);
}

TEST_F(Builder, OnlyWhatChangedOrWasDamagedIsMadeAgain) {
  const auto source = write(utmRaster(hills));
  build(source);
  build(source);
  EXPECT_THAT(notes, HasSubstr("unchanged"));

  const std::string tile = "site/" + terrain().heights.tiles[0].file.name();
  write(tile, std::string(terrain().heights.tiles[0].file.bytes, 'x'));
  build(source);
  EXPECT_LT(worstMiss(hills), 0.01);

  const auto modified = fs::last_write_time(source);
  const Values raised = [](int x, int y) { return hills(x, y) + 1; };
  fs::last_write_time(write(utmRaster(raised)), modified);
  build(source);
  EXPECT_LT(worstMiss(raised), 0.01);
  EXPECT_FALSE(fs::exists(folder / tile));
}

TEST_F(Builder, TheUsersFilesAreNeverRemovedOrOverwritten) {
  const std::vector<std::string> theirs{"site/index.html", "site/data/notes.txt", "site/data/0123456789abcdef.bin"};
  for (const std::string& name : theirs) write(name, "mine");
  build(write(utmRaster(hills)));
  const auto publish = [&](uint8_t version) {
    const auto pages = writer();
    for (const char* name : {"index.html", "lib/viewer.js", "style.css"}) pages->addPage(name, Bytes{version});
    must(pages->commit(site->manifest()));
  };
  publish('1');
  write("site/style.css", "edited");
  publish('2');
  for (const std::string& name : theirs) EXPECT_EQ(textOf(name), "mine");
  EXPECT_EQ(textOf("site/style.css"), "edited");
  EXPECT_EQ(textOf("site/lib/viewer.js"), "2");

  write("other/world.farfield", "mine");
  EXPECT_THAT(errorOf(builder::SiteWriter::open(folder / "other")), HasSubstr("not written by Farfield"));
}

TEST_F(Builder, ASiteHoldsNoLocalPath) {
  const auto source = write(utmRaster(hills));
  must(tryBuild({.sources = {source}, .drape = source}, std::vector<builder::MaskRecipe>{{source}}));
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "site")) {
    if (entry.is_regular_file())
      EXPECT_THAT(textOf(entry.path().string()), testing::Not(HasSubstr(folder.path().filename().string())));
  }
}

TEST_F(Builder, MasksOfEveryKindShareOneGrid) {
  const Values west = [](int x, int) { return x < 16 ? 255 : 0; }, north = [](int, int y) { return y < 16 ? 255 : 0; };
  const auto splat = write({"splat.png", ivec2(32), "Byte", {west, north, west}});
  RasterSketch cover = utmRaster([](int x, int) { return x < 50 ? 10 : 30; }, {100, 100});
  cover.name = "cover.tif";
  cover.type = "Byte";
  cover.transform = {400325, 2, 0, 4699675, 0, -2};
  const std::vector<builder::MaskRecipe> masks{{splat, "red"},
                                               {splat, "green", {}, true},
                                               {write(cover), "", {20, 30}},
                                               {.generated = {[](dvec2 p) { return float(p.x / 320); }}}};
  must(tryBuild({{write(utmRaster(hills))}}, masks));
  const auto all = [&](dvec2 p) { return vec4(maskAt(0, p), maskAt(1, p), maskAt(2, p), maskAt(3, p)); };
  EXPECT_LT(glm::distance(all({-100, -100}), vec4(1, 0, 0, 0)), 0.01);
  EXPECT_LT(glm::distance(all({96, 100}), vec4(0, 1, 0, 0.3)), 0.01);
  EXPECT_LT(glm::distance(all({104, 100}), vec4(0, 1, 1, 0.325)), 0.01);
  EXPECT_LT(glm::distance(all({240, 100}), vec4(0, 1, 0, 0.75)), 0.01);

  cover.transform = {900000, 2, 0, 4699675, 0, -2};
  EXPECT_THAT(errorOf(tryBuild({{folder / "ground.tif"}}, std::vector<builder::MaskRecipe>{{write(cover)}})),
              HasSubstr("cover.tif: it lies wholly outside"));
}

TEST_F(Builder, AMaskInAnotherSystemLinesUpAndKeepsItsMeanFromAfar) {
  RasterSketch ground = utmRaster(hills, {101, 101});
  ground.transform = {499495, 10, 0, 100505, 0, -10};
  // Stripes east of UTM zone 31's central meridian.
  const auto stripes = write({"mask.tif",
                              ivec2(1000),
                              "Byte",
                              {[](int x, int y) { return x >= 500 && y % 2 == 0; }},
                              "EPSG:4326",
                              {{2.99, 2e-5, 0, 0.915, 0, -2e-5}}});
  must(tryBuild({{write(ground)}}, std::vector<builder::MaskRecipe>{{stripes}}));
  EXPECT_EQ(maskAt(0, {-4, 0}), 0);
  EXPECT_GT(maskAt(0, {4, 0}) + maskAt(0, {4, 2.2}), 0.7);
  EXPECT_NEAR(site->surface().mask(0, {200, 0}, 100).value(), 0.5, 0.05);
}

TEST_F(Builder, ADrapeKeepsItsColoursAndItsOrientation) {
  const auto photo =
      write({"photo.png",
             ivec2(40),
             "Byte",
             {[](int x, int) { return 5 * x; }, [](int, int y) { return 3 * y; }, [](int, int) { return 51; }}});
  must(tryBuild({.sources = {write(utmRaster(hills))}, .drape = photo}));
  const auto tile = site->tile(terrain().drape, {});
  EXPECT_LT(
      glm::distance(vec3(tile->at(39, 10, 0), tile->at(39, 10, 1), tile->at(39, 10, 2)) * 255.0f, vec3(195, 30, 51)),
      0.01);
}

TEST_F(Builder, ADrapeIsAsBrightInAnyNumberOfBits) {
  const std::vector<std::pair<const char*, double>> forms = {
      {"UInt16", 4095}, {"Int16", 2047}, {"UInt16", 65535}, {"UInt16", 255}, {"Float32", 255}};
  for (const auto& [type, white] : forms) {
    const auto photo = write({"photo.tif", ivec2(40), type, {[=](int x, int) { return std::round(white * x / 50); }}});
    must(tryBuild({.sources = {write(utmRaster(hills))}, .drape = photo}));
    EXPECT_NEAR(site->tile(terrain().drape, {})->at(30, 10, 1), 0.6, 0.005) << type << " " << white;
  }
}

TEST_F(Builder, ADrapeIsContinuedOverItsBlackCollar) {
  const auto inside = [](double value) { return [=](int x, int) { return x < 8 ? 0 : value; }; };
  const auto photo = write({.name = "photo.tif",
                            .size = ivec2(40),
                            .type = "Byte",
                            .bands = {inside(102), inside(153), inside(0)},
                            .nodata = 0});
  must(tryBuild({.sources = {write(utmRaster(hills))}, .drape = photo}));
  EXPECT_NEAR(site->tile(terrain().drape, {})->at(2, 10, 1), 0.6, 0.005);
  EXPECT_EQ(site->tile(terrain().drape, {})->at(30, 10, 2), 0);
}

TEST_F(Builder, GeneratedGroundIsSampledAroundTheOrigin) {
  must(tryBuild({.generated = {[](dvec2 p) { return float(p.x / 8 - p.y / 2); }, 4}, .generatedSize = {400, 200}}));
  EXPECT_EQ(terrain().heights.samples, ivec2(101, 51));
  EXPECT_NEAR(heightAt({80, -30}), 25, 0.01);
}

}  // namespace
}  // namespace farfield::test
