#include "world/placement.h"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include "support/memory_site.h"

namespace farfield::test {
namespace {

std::vector<world::Tree> treesOf(MemorySite& site, std::optional<Region> region = std::nullopt) {
  world::Surface surface = site.surface();
  return world::treesIn(site.manifest, surface, site, region.value_or(site.manifest.terrain.heights.extent())).value();
}

double shareOf(const std::vector<world::Tree>& trees, uint32_t species) {
  return double(std::ranges::count(trees, species, &world::Tree::species)) / double(trees.size());
}

// As placeTrees in bench/baseline/forest.js has it.
double baselineHash(uint32_t n) {
  n = (n ^ (n >> 16)) * 0x7feb352dU;
  n = (n ^ (n >> 15)) * 0x846ca68bU;
  return (n ^ (n >> 16)) / 4294967296.0;
}

TEST(Placement, LevelGroundGetsTheBaselinesTrees) {
  constexpr uint32_t kSide = 50;
  MemorySite site({.samples = ivec2(kSide + 1), .spacing = dvec2(6)});
  site.manifest.species = {{.spacing = 6}};
  const auto trees = treesOf(site);
  ASSERT_EQ(trees.size(), kSide * kSide);
  for (uint32_t i = 0; i < trees.size(); ++i) {
    const auto along = [](uint32_t cell, double r) { return (cell - kSide / 2.0 + 0.5 + (r - 0.5) * 0.7) * 6; };
    ASSERT_NEAR(trees[i].position.x, along(i % kSide, baselineHash(4 * i)), 1e-9);
    ASSERT_NEAR(trees[i].position.z, along(i / kSide, baselineHash(4 * i + 1)), 1e-9);
    ASSERT_NEAR(trees[i].yaw, baselineHash(4 * i + 2) * 2 * kPi, 1e-5);
    ASSERT_NEAR(trees[i].scale, 0.8 + 0.4 * baselineHash(4 * i + 3), 1e-6);
  }
}

TEST(Placement, TreesDoNotDependOnHowTheWorldIsCutUp) {
  MemorySite site({.height = [](dvec2 p) { return 40 * std::sin(p.x / 60) * std::cos(p.y / 45); }});
  site.manifest.species = {{.rule = {.slope = {0, 25}}, .density = 0.6f, .clumping = 0.3f, .clumpSize = 80},
                           {.density = 0.2f},
                           {.spacing = 17}};
  const auto key = [](const world::Tree& t) {
    return std::tuple(t.position.x, t.position.y, t.position.z, t.species, t.scale);
  };
  std::multiset<decltype(key({}))> whole, pieces;
  for (const world::Tree& tree : treesOf(site)) whole.insert(key(tree));
  for (int i = 0; i < 49; ++i) {
    const dvec2 low = dvec2(i % 7, int(i / 7)) * 77.0 - 260.0;
    for (const world::Tree& tree : treesOf(site, Region{low, low + 77.0})) pieces.insert(key(tree));
  }
  EXPECT_GT(whole.size(), 2000);
  EXPECT_EQ(whole, pieces);
}

TEST(Placement, TreesKeepToTheirAltitudeAndOffCliffs) {
  // A 20 degree slope, with a cliff of 60 degrees between x = 0 and 80.
  const auto height = [](dvec2 p) { return 0.364 * p.x + 1.368 * glm::clamp(p.x, 0.0, 80.0); };
  MemorySite site({.height = height});
  site.manifest.species = {{.rule = {.altitude = {-60, 180}, .slope = {0, 35}}}};
  const auto trees = treesOf(site);
  EXPECT_NEAR(double(trees.size()), (60 + 180 - 138.6) / 0.364 * 512 / 36, 300);
  for (const world::Tree& tree : trees) {
    ASSERT_TRUE(tree.position.y >= -60 && tree.position.y <= 180);
    ASSERT_TRUE(tree.position.x < 4 || tree.position.x > 76);
    ASSERT_NEAR(tree.position.y, site.surface().at(xz(tree.position))->height, 1e-6);
  }
}

TEST(Placement, NoDaylightShowsUnderATrunkOnASlope) {
  MemorySite site({.height = [](dvec2 p) { return p.y; }});
  site.manifest.species = {{.trunkRadius = 0.4f}};
  const auto trees = treesOf(site, Region{{-30, -30}, {30, 30}});
  ASSERT_FALSE(trees.empty());
  for (const world::Tree& tree : trees) EXPECT_LE(tree.origin().y, tree.position.z - 0.4 * tree.scale + 0.01);
}

TEST(Placement, AMaskKeepsARoadClearAndWaterIsNotPlanted) {
  MemorySite site({.height = [](dvec2 p) { return 0.1 * p.y; },
                   .samples = ivec2(257),
                   .spacing = dvec2(1),
                   .masks = {[](dvec2 p) { return std::abs(p.x) > 4 ? 1.0 : 0.0; }}});
  site.manifest.species = {{.rule = {.mask = 0}}};
  site.manifest.climate.waterLevel = 0;
  const auto trees = treesOf(site);
  EXPECT_GT(trees.size(), 750);
  for (const world::Tree& tree : trees) {
    ASSERT_GT(std::abs(tree.position.x), 4);
    ASSERT_GT(tree.position.y, 0);
  }
}

TEST(Placement, SpeciesOfOneSpacingShareItsCellsByDensity) {
  MemorySite site;
  site.manifest.species = {{.spacing = 4, .density = 1}, {.spacing = 4, .density = 0.25f}};
  const auto trees = treesOf(site);
  EXPECT_EQ(trees.size(), 128 * 128);
  EXPECT_NEAR(shareOf(trees, 1), 0.2, 0.01);
}

TEST(Placement, ClumpingLeavesItsShareOfTheGroundOpen) {
  MemorySite site({.spacing = dvec2(16)});
  for (const float clumping : {0.1f, 0.4f, 0.8f}) {
    site.manifest.species = {{.spacing = 8, .clumping = clumping, .clumpSize = 60}};
    EXPECT_NEAR(double(treesOf(site).size()) / (256 * 256), 1 - clumping, 0.05);
  }
}

TEST(Placement, TheCountIsExactForASmallWorldAndCloseForAHugeOne) {
  MemorySite site({.height = [](dvec2 p) { return p.x / 100; }});
  site.manifest.species = {{.rule = {.altitude = {0, 1e4}}, .density = 0.5f}};
  world::Surface surface = site.surface();
  EXPECT_EQ(world::countTrees(site.manifest, surface, site).trees, treesOf(site).size());

  MemorySite huge({.height = [](dvec2 p) { return p.x / 100; }, .spacing = dvec2(2000)});
  huge.manifest.species = site.manifest.species;
  surface = huge.surface();
  const world::TreeCount count = world::countTrees(huge.manifest, surface, huge);
  EXPECT_FALSE(count.exact);
  EXPECT_NEAR(double(count.trees) / (256e3 * 256e3 / 36), 0.25, 0.005);
}

}  // namespace
}  // namespace farfield::test
