#include "builder/demo/demo.h"
#include "builder/demo/erosion.h"
#include "builder/demo/valley.h"
#include "builder/demo/waters.h"
#include "renderer/api/tour.h"
#include "starter_world.h"
#include "world/water.h"

namespace farfield::test {
namespace {

using testing::Contains, testing::ElementsAre, testing::IsSupersetOf;

TEST_F(StarterWorld, MountainHasBroadleavesBelowConifersBelowSnow) {
  writeGround(200, [](int x, int) { return 600 + 120 * x; });
  const world::Manifest manifest = must(buildAsStated(""));
  EXPECT_THAT(namesOf(manifest.layers),
              ElementsAre("grass", "turf", "forest-floor", "scree", "rock", "snow", "shingle", "cobblestone"));
  EXPECT_TRUE(manifest.layers.back().spare);
  EXPECT_NEAR(clearanceOf(manifest.start.eye), 1.7, 0.01);

  std::map<std::string, double> highest;
  for (const world::Tree& tree : trees()) highest[manifest.species[tree.species].name] = tree.position.y;
  EXPECT_EQ(highest.size(), 14);
  EXPECT_LT(highest["beech"], 1700);
  EXPECT_NEAR(highest["spruce"], 2100, 200);
  const int snow = manifest.layers[5].rule.mask;
  EXPECT_EQ(site->surface().mask(snow, {0, 0}), 0.0f);
  EXPECT_EQ(site->surface().mask(snow, {2300, 0}), 1.0f);
}

TEST_F(StarterWorld, SmallLowlandHasWoodsAndMeadowsButNothingAlpine) {
  const world::Manifest manifest = must(buildAsStated(""));
  EXPECT_THAT(namesOf(manifest.layers), ElementsAre("grass", "forest-floor", "rock", "shingle", "cobblestone"));
  EXPECT_THAT(namesOf(manifest.species), AllOf(Contains("beech"), Not(Contains("larch"))));
  // From 40 to 200 a hectare.
  EXPECT_THAT(trees().size(), AllOf(testing::Gt(230), testing::Lt(1150)));
}

TEST_F(StarterWorld, MembersKeepTheirOwnSizesUnlessOthersAreStated) {
  const world::Manifest manifest = must(
      buildAsStated("[[materials]]\nsource = 'starter:cobblestone'\n[[materials]]\ntile_size = 2\nsource = "
                    "'starter:rock'\nslope = [30, 90]\n"
                    "[[species]]\nmodel = 'starter:spruce'\nspacing = 12\n"
                    "[[species]]\nmodel = 'starter:bush'\nheight = 5\nimpostor = { frames = 4, tile_size = 16 }\n"));
  EXPECT_TRUE(manifest.layers[0].paving);
  EXPECT_EQ(manifest.layers[0].tileSize, vec2(3));
  EXPECT_EQ(manifest.layers[1].tileSize, vec2(2));
  EXPECT_THAT(namesOf(manifest.species), ElementsAre("spruce", "bush"));
  EXPECT_NEAR(manifest.species[0].height, 23, 1);
  EXPECT_NEAR(manifest.species[1].height, 5, 0.01);
}

TEST_F(StarterWorld, UnknownMemberIsRefusedWithTheNamesOfTheOthers) {
  EXPECT_THAT(errorOf(buildAsStated("[[species]]\nmodel = 'starter:oak'")),
              AllOf(HasSubstr("starter:oak"), HasSubstr("beech")));
  EXPECT_THAT(errorOf(buildAsStated("[[materials]]\nsource = 'starter:lava'")),
              AllOf(HasSubstr("starter:lava"), HasSubstr("scree")));
}

TEST_F(StarterWorld, DemoIsAWideForestedValleyThatStartsOnAClearRoad) {
  const world::Manifest manifest = must(buildAsStated(builder::demoRecipe()));
  world::Surface surface = site->surface();
  EXPECT_GE(manifest.terrain.heights.extent().size().x, 16'000);
  EXPECT_GT(world::countTrees(manifest, surface, *site).trees, 1'000'000);
  EXPECT_THAT(namesOf(manifest.layers), IsSupersetOf({"snow", "cobblestone"}));
  EXPECT_LT(manifest.terrain.heightRange().x, *manifest.climate.waterLevel - 20);

  const dvec2 start = xz(manifest.start.eye);
  EXPECT_NEAR(clearanceOf(manifest.start.eye), 1.7, 0.1);
  const auto beyondPaving = [&](dvec2 position) { return surface.edits()->paintAt(position)->road.outside; };
  ASSERT_LT(beyondPaving(start), -0.5);
  EXPECT_EQ(manifest.layers[size_t(surface.edits()->paintAt(start)->road.road->material)].name, "cobblestone");
  const auto nearby = *world::treesIn(manifest, surface, *site, {start - 500.0, start + 500.0});
  for (const world::Tree& tree : nearby) ASSERT_GT(beyondPaving(xz(tree.position)), 0.5);

  const auto waterAt = [&](dvec2 position) {
    const double ground = *surface.height(position);
    const world::Water water = *world::waterAt(manifest.climate, surface, position, ground);
    return water.covers(ground) ? water.level : NAN;
  };
  using builder::Glen, builder::Tarn;
  EXPECT_EQ(waterAt(Tarn::kCentre), Tarn::kLevel);
  EXPECT_GT(waterAt(Glen::riverAt(Glen::kCliffX + 20)) - waterAt(Glen::riverAt(Glen::kCliffX - 20)), 45);
  EXPECT_GT(waterAt(Glen::riverAt(Glen::kRoadX + 30)), waterAt(Glen::riverAt(Glen::kRoadX - 30)));

  const renderer::Tour tour(manifest.tour);
  EXPECT_THAT(tour.duration(), AllOf(testing::Gt(30), testing::Lt(90)));
  for (int tenths = 0; tenths < 10 * tour.duration(); ++tenths) {
    const dvec3 eye = toGlm(tour.cameraAt(tenths / 10.0).eye);
    ASSERT_GT(clearanceOf(eye), 1) << "after " << tenths / 10.0 << " s";
    for (const world::Tree& tree : nearby) {
      const world::Species& species = manifest.species[tree.species];
      ASSERT_FALSE(glm::distance(xz(eye), xz(tree.position)) < species.radius * tree.scale &&
                   eye.y < tree.position.y + species.height * tree.scale)
          << "in a tree after " << tenths / 10.0 << " s";
    }
  }
}

TEST(Erosion, LeavesALandscapeThatDrains) {
  const auto heights =
      builder::erodeLandscape([](vec2) { return builder::Bedrock{.steepness = 0.15f, .creep = 0.05f}; }, 8000, 128);
  int pits = 0;
  for (int y = 1; y < 128; ++y) {
    for (int x = 1; x < 128; ++x) {
      bool drains = false;
      for (int i = 0; i < 9; ++i) drains = drains || heights.at(x + i % 3 - 1, y + i / 3 - 1) < heights.at(x, y);
      pits += drains ? 0 : 1;
    }
  }
  EXPECT_GT(heights.at(64, 64), 200);
  // In white noise, one sample in nine is a pit.
  EXPECT_LT(pits, 127 * 127 / 200);
}

}  // namespace
}  // namespace farfield::test
