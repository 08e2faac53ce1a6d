#include "elevation/terrain_test.h"

namespace farfield::test {
namespace {

using testing::AllOf, testing::HasSubstr, testing::Not;

/// What the builder makes of places where the source says nothing, and of the ground between its samples.
class MadeGround : public TerrainTest {
 protected:
  [[nodiscard]] double at(int x, int y) const { return heightAt(positionOf({x, y})); }

  /// Over a grid four times as fine as the samples.
  [[nodiscard]] dvec2 surfaceRange() const {
    world::Surface surface = site->surface();
    const world::Pyramid& heights = terrain().heights;
    dvec2 range(INFINITY, -INFINITY);
    for (int y = 0; y < 4 * heights.samples.y; ++y) {
      for (int x = 0; x < 4 * heights.samples.x; ++x) {
        const double height = surface.height(heights.origin + heights.spacing * dvec2(x, y) / 4.0).value();
        range = {std::min(range.x, height), std::max(range.y, height)};
      }
    }
    return range;
  }
};

double island(int x, int y) {
  const double height = 400 - 8 * glm::distance(dvec2(x, y), dvec2(64));
  return height > 0 ? height : NAN;
}

TEST_F(MadeGround, ALakeLiesAtItsRimWhateverTheHillsAndVoidsAroundIt) {
  // The second is too large to be solved in one piece.
  for (const int side : {301, 2101}) {
    const int middle = side / 2;
    const auto fromShore = [=](int x, int y) { return glm::distance(dvec2(x, y), dvec2(middle)) - 100; };
    const Values ground = [=](int x, int y) {
      const double away = fromShore(x, y);
      return away < 0 || (away > 8 && x % 7 == 0 && y % 5 == 0) ? NAN : 200 + 5 * std::max(away - 1.5, 0.0);
    };
    build(write(utmRaster(ground, ivec2(side))));
    for (int x = middle - 99; x < middle + 100; ++x) ASSERT_NEAR(at(x, middle), 200, 0.02) << side << " " << x;
  }
}

TEST_F(MadeGround, VoidsAroundAnIslandAreSea) {
  build(write(utmRaster(island, ivec2(129))));
  EXPECT_THAT(notes, HasSubstr("are sea"));
  EXPECT_LT(worstMiss([](int x, int y) { return std::isnan(island(x, y)) ? 0 : island(x, y); }), 0.01);
  build(folder / "ground.tif", {.voids = "ground"});
  EXPECT_GT(at(0, 0), 1);
}

TEST_F(MadeGround, ATileLeftOutOfACoastIsSeaEvenWhereLandIsCutOff) {
  builder::TerrainRecipe recipe;
  for (const ivec2 tile : {ivec2(0, 0), ivec2(0, 1), ivec2(1, 1)}) {
    // The last has a headland of 300 m on a third of the side that faces the gap.
    RasterSketch sketch = utmRaster([=](int x, int) { return tile.x == 1 && x > 66 ? 300 : 0; }, ivec2(100));
    sketch.name = concat("t", tile.x, tile.y, ".tif");
    sketch.transform = {400000.0 + 3000 * tile.x, 30, 0, 4700000.0 - 3000 * tile.y, 0, -30};
    recipe.sources.push_back(write(sketch));
  }
  must(tryBuild(recipe));
  for (const ivec2 sample : {ivec2(199, 0), ivec2(150, 50), ivec2(190, 85)}) EXPECT_EQ(at(sample.x, sample.y), 0);
  EXPECT_GT(at(190, 99), 200) << "the headland slopes down to the water";
}

TEST_F(MadeGround, VoidsBeyondAnInlandBorderOrAmongLowFieldsAreNoSea) {
  const std::vector<Values> grounds{
      [](int x, int y) { return island(x, y) + 500; },
      [](int x, int y) { return std::isnan(island(x, y)) ? NAN : 5 + std::sin(x / 5.0); },
      [](int x, int y) { return x > 20 && x < 50 && y > 20 && y < 50 ? NAN : 4 + 20 * std::max(x - 60, 0); }};
  for (const Values& ground : grounds) {
    build(write(utmRaster(ground, ivec2(129))));
    EXPECT_THAT(notes, Not(HasSubstr("sea")));
    EXPECT_GT(terrain().heightRange().x, 3.9);
  }
  build(write(utmRaster([](int x, int y) { return island(x, y) + 40; }, ivec2(129))), {.voids = "sea"});
  EXPECT_EQ(at(0, 64), 0);
}

TEST_F(MadeGround, StepsWallsAndTrenchesStayWithinTheirHeights) {
  const std::vector<std::function<bool(int, int)>> shapes{
      [](int x, int) { return x > 16; }, [](int x, int y) { return 2 * x + y > 40; },
      [](int x, int y) { return x > 9 && x < 20 && y > 9 && y < 20; }, [](int, int y) { return y / 2 == 8; },
      [](int x, int y) { return x / 2 != 8 && y != 5; }};
  for (const auto& [cell, rise] : {std::pair(10.0, 100.0), {1.0, 3.0}, {0.25, 1.0}}) {
    for (const auto& isHigh : shapes) {
      RasterSketch sketch = utmRaster([&](int x, int y) { return isHigh(x, y) ? 100 + rise : 100; }, ivec2(33));
      sketch.transform = {400000, cell, 0, 4700000, 0, -cell};
      write(sketch);
      for (const std::optional<double> spacing : {std::optional<double>(), {0.7 * cell}}) {
        build(folder / "ground.tif", {.spacing = spacing});
        EXPECT_LT(glm::distance(surfaceRange(), dvec2(100, 100 + rise)), rise / 100) << cell << " " << bool(spacing);
      }
    }
  }
}

TEST_F(MadeGround, TheSlopeBesideAStepIsThatOfTheHeights) {
  build(write(utmRaster([](int x, int y) { return 2 * x + y > 40 ? 200 : 100; }, ivec2(33))));
  for (int i = 0; i < 12; ++i) {
    const dvec2 position(-102.0 + 10 * i, 3.3), east(0.01, 0), south(0, 0.01);
    const vec2 rise(heightAt(position + east) - heightAt(position - east),
                    heightAt(position + south) - heightAt(position - south));
    EXPECT_LT(glm::distance(site->surface().at(position)->gradient, rise / 0.02f), 0.1) << i;
  }
}

TEST_F(MadeGround, CellsWithoutASystemAreReadSoThatSlopesMakeSense) {
  const auto grid = [&](double cell, double metresPerUnit) {
    const Values ground = [=](int x, int y) { return hills(x, y) * metresPerUnit; };
    return write({.name = "a.asc", .bands = {ground}, .transform = {{6, cell, 0, 45, 0, -cell}}});
  };
  build(grid(0.005, 0.001));
  EXPECT_NEAR(terrain().heights.extent().size().y, 64 * 0.005, 1e-6);
  for (const double cell : {1.0 / 3600, 1.0 / 60, 0.1}) {
    build(grid(cell, 5));
    EXPECT_NEAR(terrain().heights.extent().size().y / (64 * cell * 111'100), 1, 0.02) << cell;
  }
  EXPECT_THAT(refusal(grid(0.005, 0.025)), AllOf(HasSubstr("--crs EPSG:4326"), HasSubstr("--spacing 0.005")));
  build(grid(0.005, 0.025), {.crs = "EPSG:4326"});
  EXPECT_NEAR(terrain().georeference->centre.y, 45 - 32.5 * 0.005, 1e-3);
}

}  // namespace
}  // namespace farfield::test
