#include "core/hash.h"
#include "terrain/rig.h"
#include "world/raycast.h"

namespace farfield::test {
namespace {

/// Spread evenly from -1 to 1.
dvec3 scattered(uint32_t i) {
  return 2.0 * dvec3(unitFromHash(hash(3 * i)), unitFromHash(hash(3 * i + 1)), unitFromHash(hash(3 * i + 2))) - 1.0;
}

/// Has only the levels from `finest` up.
struct CoarseTiles final : world::TileSource {
  CoarseTiles(MemorySite& site, int finest) : site(site), finest(finest) {}
  std::shared_ptr<const world::Tile> tile(const world::Pyramid& pyramid, world::TileKey key) override {
    return key.level >= finest ? site.tile(pyramid, key) : nullptr;
  }
  MemorySite& site;
  int finest;
};

TEST(Surface, ReproducesAQuadraticAndItsGradientAtEveryLevel) {
  const auto bowl = [](dvec2 p) { return 900 + 1e-4 * p.x * p.x - 2e-4 * p.x * p.y + 0.3 * p.y; };
  MemorySite site({.height = bowl, .samples = {257, 200}, .spacing = {10, 14}, .tileCells = 32});
  world::Surface surface = site.surface();
  for (uint32_t i = 0; i < 3000; ++i) {
    const dvec2 p = xz(scattered(i)) * 1100.0;
    const world::GroundPoint ground = *surface.at(p, i % 60);
    ASSERT_NEAR(ground.height, bowl(p), 0.005);
    ASSERT_NEAR(ground.gradient.x, 2e-4 * (p.x - p.y), 0.001);
    ASSERT_NEAR(ground.gradient.y, 0.3 - 2e-4 * p.x, 0.001);
  }
}

TEST(Surface, PassesThroughItsSamplesAndIsClampedOutside) {
  MemorySite site(hillCountry());
  world::Surface surface = site.surface();
  const world::Pyramid& heights = site.manifest.terrain.heights;
  for (const ivec2 sample : {ivec2(0), ivec2(63, 64), ivec2(128), heights.samples - 1}) {
    const dvec2 p = heights.origin + dvec2(sample) * heights.spacing;
    EXPECT_NEAR(*surface.height(p), hills(p), 0.003);
  }
  EXPECT_EQ(surface.height(dvec2(1e300)), surface.height(heights.extent().high));
  EXPECT_EQ(surface.height(dvec2(NAN)), surface.height(heights.extent().low));
}

TEST(Surface, GivesOnlyAnEstimateWithACeilingWhileTilesAreMissing) {
  MemorySite site(hillCountry());
  site.manifest.terrain.detail.strength = 1;
  CoarseTiles tiles(site, 2);
  world::Surface exact = site.surface(), partial(site.manifest.terrain, tiles);
  EXPECT_EQ(partial.height({0, 0}), std::nullopt);
  EXPECT_FALSE(world::raycast(partial, {0, 5000, 0}, {0, -1, 0}));
  for (uint32_t i = 0; i < 3000; ++i) {
    const dvec2 p = xz(scattered(i)) * 4700.0;
    const world::HeightEstimate estimate = *partial.estimate(p);
    ASSERT_FALSE(estimate.exact);
    ASSERT_GE(estimate.ceiling, *exact.height(p));
    ASSERT_NEAR(estimate.height, hills(p), 30);
  }
  tiles.finest = 0;
  EXPECT_EQ(partial.estimate({5, 6})->ceiling, exact.height({5, 6}));
}

TEST(Detail, StaysWithinItsBoundAndGrowsWithTheSlope) {
  const world::Detail detail{1};
  const dvec2 spacing(30);
  const auto largestOn = [&](float slope) {
    float largest = 0;
    for (uint32_t i = 0; i < 20'000; ++i) {
      const vec2 fraction = xz(scattered(i)) / 2.0 + 0.5;
      const float added = world::detailAt(ivec2(i, i / 7), fraction, {slope, 0}, spacing, 1, detail.octaves(spacing));
      largest = std::max(largest, std::abs(added));
    }
    return largest;
  };
  EXPECT_EQ(largestOn(0.05f), 0);
  EXPECT_LT(largestOn(0.2f), largestOn(1) / 4);
  EXPECT_THAT(largestOn(3), testing::AllOf(testing::Gt(detail.bound(spacing) / 2), testing::Lt(detail.bound(spacing))));
}

TEST(Detail, IsContinuousAcrossCellsAndTilesAndPartOfTheGradient) {
  MemorySite site(hillCountry());
  site.manifest.terrain.detail.strength = 1;
  world::Surface surface = site.surface();
  constexpr double kStep = 0.05;
  world::GroundPoint before = *surface.at({-1000, 77});
  for (int step = 1; step < 40'000; ++step) {
    const world::GroundPoint next = *surface.at({-1000 + step * kStep, 77});
    ASSERT_NEAR(next.height - before.height, kStep * (next.gradient.x + before.gradient.x) / 2, 0.006) << step;
    before = next;
  }
}

TEST(Raycast, MeetsATiltedPlaneWhereGeometrySays) {
  MemorySite site({.height = [](dvec2 p) { return 100 + 0.5 * p.x; }, .samples = ivec2(200), .tileCells = 32});
  world::Surface surface = site.surface();
  const world::RayHit hit = *world::raycast(surface, {-1000, 150, 30}, {7, 0, 0});
  EXPECT_TRUE(hit.hit);
  EXPECT_NEAR(hit.distance, 1100, 0.01);
  EXPECT_LT(glm::distance(hit.normal, glm::normalize(vec3(-0.5, 1, 0))), 1e-3);
  EXPECT_NEAR(world::raycast(surface, {0, 0, 0}, {0, 1, 0})->distance, 100, 0.01);
  EXPECT_FALSE(world::raycast(surface, {-1000, 150, 30}, {1, 0, 0}, 1099)->hit);
  EXPECT_FALSE(world::raycast(surface, {-1000, 150, 400}, {1, 0, 0})->hit) << "beside the world";
  EXPECT_FALSE(world::raycast(surface, {0, 150, 0}, {0, 1, 0})->hit);
  EXPECT_FALSE(world::raycast(surface, {0, 150, 0}, {0, 0, 0})->hit);
  EXPECT_FALSE(world::raycast(surface, {NAN, 150, 0}, {0, -1, 0})->hit);
}

TEST(Raycast, FindsTheSameFirstHitAsADenseMarch) {
  MemorySite site(hillCountry());
  site.manifest.terrain.detail.strength = 1;
  world::Surface surface = site.surface();
  int hits = 0;
  for (uint32_t i = 0; i < 200; ++i) {
    dvec3 origin = scattered(i) * 2000.0;
    origin.y = *surface.height(xz(origin)) + 2 + i % 30;
    const dvec3 direction = glm::normalize(scattered(1000 + i) * dvec3(1, 0.2, 1));
    const world::RayHit hit = *world::raycast(surface, origin, direction, 1500);
    for (int metres = 0; metres < (hit.hit ? hit.distance : 1500); ++metres) {
      const dvec3 point = origin + double(metres) * direction;
      ASSERT_GT(point.y, *surface.height(xz(point)) - 0.01) << i;
    }
    if (hit.hit) ASSERT_NEAR(hit.position.y, *surface.height(xz(hit.position)), 0.001);
    hits += hit.hit ? 1 : 0;
  }
  EXPECT_GT(hits, 80);
}

TEST(Raycast, NeedsNoTileForARayThatPassesHighAbove) {
  MemorySite site(hillCountry());
  CoarseTiles none(site, 99);
  world::Surface surface(site.manifest.terrain, none);
  EXPECT_FALSE(world::raycast(surface, {-4000, 2500, 0}, {1, 0, 0.1}).value().hit);
}

}  // namespace
}  // namespace farfield::test
