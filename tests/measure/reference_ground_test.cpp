#include <random>

#include <gtest/gtest.h>

#include "builder/material/material.h"
#include "measure/scenes.h"
#include "reference/trace/ground_tracer.h"
#include "support/polder.h"

namespace farfield::test {
namespace {

constexpr double kHalfRoot2 = std::numbers::sqrt2 / 2;

TEST(ReferenceGround, ASlopeIsLitByLambertsLaw) {
  // It rises at 45 degrees towards the east, so it faces the sun, and sees (1 + cos 45) / 2 of the sky.
  TracedSite slope(MemorySite({.height = [](dvec2 p) { return p.x; }}));
  EXPECT_NEAR(meanOf(slope.trace(fromAbove({0, 0}, 50), {16, 16}), radianceOf), 0.5 / kPi * (2 + (1 + kHalfRoot2) / 2),
              2e-3);
}

TEST(ReferenceGround, TheHorizonDipsAsOnASphere) {
  TracedSite sea(MemorySite({.spacing = dvec2(4000)}));
  sea.settings.curvature = true;
  const Camera level{.eye = {0, 1000, 0}, .at = {0, 1000, -1}, .fovY = 4};
  const double sky = meanOf(sea.trace(level, {1, 400}), [](const auto& pixel) { return pixel.distance == 0; });
  const double dip = std::acos(kEarthRadius / (kEarthRadius + 1000));
  EXPECT_NEAR(400 * sky, 200 + 200 * std::tan(dip) / std::tan(glm::radians(2.0)), 1);
}

TEST(ReferenceGround, ACliffsShadowIsAsLongAsItIsHighUnderASunAt45Degrees) {
  TracedSite cliff(MemorySite({.height = [](dvec2 p) { return p.x < 0 ? 20.0 : 0.0; }, .spacing = dvec2(1)}));
  cliff.settings.lighting.shadows = true;
  cliff.settings.lighting.skyColor = vec3(0);
  const reference::Truth truth = cliff.trace(fromAbove({25, 0}, 1), {40, 1}, 64);
  const double litMetres = 40 * meanOf(truth, radianceOf) / (0.5 / kPi * 2 * kHalfRoot2);
  // The top edge is at x = -1, and the picture ends at x = 45.
  EXPECT_NEAR(45 - litMetres, 20 - 1, 0.15);
}

TEST(ReferenceGround, NothingIsSeenUnderTheWorldsEdge) {
  TracedSite island(MemorySite{});
  const Camera beside{.eye = {0, 10, 400}, .at = {0, -20, 256}, .fovY = 5};
  EXPECT_EQ(meanOf(island.trace(beside, {8, 8}), &reference::TruePixel::distance), 0);
}

TEST(ReferenceGround, RaysMeetRoughGroundWhereADenseMarchDoes) {
  MemorySite hills(
      {.height = [](dvec2 p) { return 90 * std::sin(p.x / 110) * std::cos(p.y / 70) + 12 * std::sin(p.y / 17); },
       .samples = {200, 150},
       .spacing = {20, 27}});
  hills.manifest.terrain.detail.strength = 1;
  world::Surface surface = hills.surface();
  const View view = View::of({.eye = {130, 140, -60}, .at = {900, 0, 700}}, {1920, 1080});
  const reference::Soil soil;
  reference::GroundIndex index(surface);
  reference::GroundTracer tracer(soil, surface, index, view);
  std::mt19937 lots(1);
  for (int i = 0; i < 150; ++i) {
    const auto ray = reference::Ray::through(view, {lots() % 1920, 300 + lots() % 780});
    const double edge = ray.over(hills.manifest.terrain.heights.extent()).to;
    double marched = 0;
    while (marched < edge && ray.at(marched).y > surface.at(xz(ray.at(marched)))->height) marched += 0.25;
    const auto hit = tracer.trace(ray);
    ASSERT_EQ(hit.has_value(), marched < edge) << i;
    if (hit) EXPECT_NEAR(hit->distance, marched - 0.125, 0.25) << i;
  }
}

TEST(ReferenceGround, ReliefIsRealDisplacement) {
  MemorySite level;
  TracedSite ribbed([&](const std::filesystem::path& folder) {
    world::SourceMaps maps{.color = Raster<vec3>(ivec2(64), vec3(0.5f)), .height = Raster<float>(ivec2(64))};
    for (size_t i = 0; i < maps.height.pixels.size(); ++i) maps.height.pixels[i] = i % 64 < 32 ? 0 : 1;
    const auto writer = must(builder::SiteWriter::open(folder));
    const builder::MaterialRecipe recipe{
        .name = "ribs", .tileSize = 1, .relief = 0.2f, .rawHeights = true, .paving = true};
    level.manifest.layers = {must(builder::buildMaterial(recipe, 1, [&] { return Result(maps); }, *writer))};
    level.writeTo(folder);
  });
  const auto depthAt = [&](double x) {
    return ribbed.trace({.eye = {x, 1, 0}, .at = {x, 0, 0}, .fovY = 1}, {1, 1}).pixels[0].distance;
  };
  EXPECT_NEAR(std::min(depthAt(0.25), depthAt(0.75)), 0.9, 0.003);
  EXPECT_NEAR(std::max(depthAt(0.25), depthAt(0.75)), 1.1, 0.003);
}

TEST(ReferenceGround, WaterCoversWhatLiesBelowItsLevel) {
  TracedSite shore(MemorySite({.height = [](dvec2 p) { return p.x / 10; }}));
  shore.settings.lighting.water = true;
  shore.settings.lighting.waterLevel = 2.5f;
  EXPECT_NEAR(meanOf(shore.trace(fromAbove({0, 0}, 100), {20, 20}), &reference::TruePixel::water), 0.75, 0.01);
}

TEST(ReferenceGround, WaterLeavesDryLandOpen) {
  TracedSite coast(*polder());
  const auto waterAround = [&](double x) {
    return meanOf(coast.trace(fromAbove({x, 0}, 50), {4, 4}), &reference::TruePixel::water);
  };
  EXPECT_EQ(waterAround(-100), 1);
  EXPECT_EQ(waterAround(100), 0);
}

TEST(ReferenceCache, GivesAPictureBackOnlyForTheSameLight) {
  TracedSite level(MemorySite{});
  const ScratchFolder cache;
  const auto brightness = [&] {
    return meanOf(level.trace(fromAbove({0, 0}, 9), {4, 4}, 2, cache.path()), radianceOf);
  };
  const auto kept = [&] { return std::distance(std::filesystem::directory_iterator(cache.path()), {}); };
  const double first = brightness();
  level.settings.pixelError = 8;
  EXPECT_EQ(brightness(), first);
  EXPECT_EQ(kept(), 1);
  level.settings.lighting.sunElevation = 90;
  EXPECT_NEAR(brightness(), 0.5 / kPi * 3, 1e-3);
  EXPECT_EQ(kept(), 2);
}

}  // namespace
}  // namespace farfield::test
