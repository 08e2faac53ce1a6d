#include "builder/terrain/file_limit.h"
#include "elevation/terrain_test.h"

namespace farfield::test {
namespace {

using testing::AllOf, testing::HasSubstr, testing::Not;

class Overlays : public TerrainTest {
 protected:
  static Values constant(double value) {
    return [value](int, int) { return value; };
  }

  static RasterSketch byteMap(const std::string& name, const std::vector<Values>& bands) {
    RasterSketch sketch = utmRaster(hills);
    sketch.name = name;
    sketch.type = "Byte";
    sketch.bands = bands;
    return sketch;
  }

  void buildMask(const builder::MaskRecipe& mask) { must(tryBuild({{ground}}, {&mask, 1})); }
  float maskAt(ivec2 sample) { return site->surface().mask(0, positionOf(sample)).value(); }

  vec3 drapeAt(int x, int y) {
    const auto tile = site->tile(terrain().drape, {});
    return 255.0f * vec3(tile->at(x, y, 0), tile->at(x, y, 1), tile->at(x, y, 2));
  }

  std::filesystem::path ground = write(utmRaster(hills));
};

TEST_F(Overlays, ADrapesBandsHaveTheRolesThatItsFileGivesThem) {
  RasterSketch photo = byteMap("photo.tif", {constant(200), constant(30), constant(20), constant(10)});
  photo.roles = {"Undefined", "Blue", "Green", "Red"};
  must(tryBuild({.sources = {ground}, .drape = write(photo)}));
  EXPECT_LT(glm::distance(drapeAt(9, 9), vec3(10, 20, 30)), 0.01);
  photo.roles = {"Red", "Green", "Blue", "Undefined"};
  photo.descriptions = {"nir", "red", "green", "blue"};
  must(tryBuild({.sources = {ground}, .drape = write(photo)}));
  EXPECT_LT(glm::distance(drapeAt(9, 9), vec3(30, 20, 10)), 0.01);
}

TEST_F(Overlays, AFolderOfOrthophotosIsOneDrape) {
  for (const std::string format : {"tif", "jpg"}) {
    for (const int east : {0, 1}) {
      // The second overlaps the first, with a collar of nodata where the format has one.
      const auto band = [&](int value) -> Values {
        return [=](int x, int) { return format == "tif" && east == 1 && x < 8 ? 0 : value + 100 * east; };
      };
      RasterSketch photo = byteMap(concat(format, "/", east, ".", format), {band(40), band(60), band(80)});
      photo.size = {40, 65};
      photo.transform = {400000.0 + 250 * east, 10, 0, 4700000, 0, -10};
      if (format == "tif") photo.nodata = 0;
      write(photo);
    }
    must(tryBuild({.sources = {ground}, .drape = folder / format}));
    EXPECT_LT(glm::distance(drapeAt(format == "tif" ? 30 : 20, 9), vec3(40, 60, 80)), 3) << format;
    EXPECT_LT(glm::distance(drapeAt(60, 50), vec3(140, 160, 180)), 3) << format;
  }
}

TEST_F(Overlays, CoverInPercentMeansPercent) {
  RasterSketch cover = byteMap("cover.tif", {[](int x, int y) { return y > 60 ? 254 : x + 16; }});
  for (const bool paletted : {false, true}) {
    if (paletted) cover.palette.assign(256, 9);
    buildMask({write(cover)});
    EXPECT_NEAR(maskAt({34, 9}), 0.5, 0.003) << paletted;
    EXPECT_EQ(maskAt({34, 63}), 0) << "a code for cloud";
  }
  buildMask({write(byteMap("cover.tif", {constant(80)}))});
  EXPECT_NEAR(maskAt({9, 9}), 0.8, 0.003);
  buildMask({write(byteMap("grey.tif", {[](int x, int) { return x < 20 ? 51 : 255; }}))});
  EXPECT_NEAR(maskAt({9, 9}), 0.2, 0.003);
  buildMask({write({"painted.png", ivec2(8), "Byte", {constant(51)}})});
  EXPECT_NEAR(maskAt({9, 9}), 0.2, 0.003);
}

TEST_F(Overlays, AMaskOrClassThatMatchesNothingInTheWorldIsNoted) {
  RasterSketch cover = byteMap("cover.tif", {[](int x, int) { return x > 80 ? 41 : x < 30 ? 10 : 30; }});
  cover.size = {100, 65};
  cover.palette.assign(256, 99);
  buildMask({.source = write(cover), .classes = {41}});
  EXPECT_THAT(notes,
              AllOf(HasSubstr("cover.tif has no cell of class 41"), HasSubstr("matches nothing"), HasSubstr("10, 30")));
  buildMask({.source = folder / "cover.tif", .classes = {10, 50}});
  EXPECT_THAT(notes, AllOf(HasSubstr("class 50"), Not(HasSubstr("matches nothing"))));
  buildMask({folder / "cover.tif"});
  EXPECT_THAT(notes, HasSubstr("`classes`"));

  const auto two = write(byteMap("two.tif", {constant(0), constant(255)}));
  buildMask({two});
  EXPECT_THAT(notes, HasSubstr("matches nothing"));
  buildMask({.source = two, .band = "2"});
  EXPECT_THAT(notes, Not(HasSubstr("matches nothing")));
  EXPECT_EQ(maskAt({9, 9}), 1);
}

TEST_F(Overlays, TilesGrowAndThenMasksCoarsenToLeaveRoomForOtherFiles) {
  const builder::MaskRecipe ramp{.generated = {[](dvec2 p) { return float(0.5 + p.x / 1e5); }, 8}};
  const int others = 999 - builder::kFilesKeptForCover - 6;
  must(tryBuild({.sources = {write(utmRaster(hills, ivec2(1025)))}, .otherFiles = others}));
  EXPECT_EQ(terrain().heights.tileCells, 512);
  EXPECT_LT(worstMiss(hills, 7), 0.01);
  must(tryBuild({.sources = {ground}, .otherFiles = 996}, {&ramp, 1}));
  EXPECT_LE(terrain().heights.tiles.size() + terrain().masks.tiles.size(), 3);
  EXPECT_NEAR(site->surface().mask(0, {4000, 0}).value(), 0.54, 0.003);
}

TEST(FileLimit, TheLargestGridsFit) {
  for (const ivec2 samples : {ivec2(10'000), ivec2(100'000, 1000), ivec2(65'537), ivec2(131'073, 32'769)}) {
    world::Pyramid heights{.samples = samples};
    EXPECT_TRUE(builder::fitTiles(heights, builder::mostFiles(samples) / 3));
    EXPECT_LT(heights.totalTiles(), samples.y <= 10'000 ? 333 : 6667);
  }
}

}  // namespace
}  // namespace farfield::test
