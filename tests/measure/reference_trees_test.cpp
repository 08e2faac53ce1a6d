#include <gtest/gtest.h>

#include "core/native/webp.h"
#include "lighting/light.layout.h"
#include "measure/scenes.h"
#include "reference/model/model_tracer.h"

namespace farfield::test {
namespace {

double vegetationIn(const reference::Truth& truth) { return meanOf(truth, &reference::TruePixel::vegetation); }

/// A world with one listed tree at its centre.
void plantOne(MemorySite& site, const world::Model& model, world::Tree tree = {}) {
  world::Species& species = plant(site, model, 6);
  species.listed = true;
  species.scale = vec2(tree.scale);
  world::TreeList& list = site.manifest.treeList = {.origin = dvec2(-256), .cellCount = ivec2(1)};
  list.cells = {{site.add(world::encodeTrees(std::array{tree}, list.regionOf({0, 0}))), 1}};
}

TEST(ReferenceTrees, PlatesCoverTheirAreaOfEachCell) {
  MemorySite site;
  plant(site, plate(0.8f, 5), 8);
  EXPECT_NEAR(vegetationIn(TracedSite(site).trace(fromAbove({0, 0}, 512), {96, 96})), 1.6 * 1.6 / 64, 0.001);
}

TEST(ReferenceTrees, CrownsFarWiderThanTheirSpacingLeaveNoSeams) {
  MemorySite site({.height = [](dvec2 p) { return 0.4 * p.x + 8 * std::sin(p.y / 20); }});
  plant(site, plate(9, 25), 6);
  EXPECT_EQ(vegetationIn(TracedSite(site).trace(fromAbove({0, 0}, 490), {48, 48}, 2)), 1);
}

TEST(ReferenceTrees, AlphaCutsHolesInTheMesh) {
  Image stripe({64, 1});
  std::fill_n(stripe.pixels.begin(), 16, Rgba(255));
  world::Model model = plate(5, 3);
  model.images = {must(encodeWebp(stripe))};
  model.materials[0].colorImage = 0;
  model.materials[0].alphaCutoff = 0.5f;
  MemorySite site;
  plantOne(site, model);
  EXPECT_NEAR(vegetationIn(TracedSite(site).trace(fromAbove({0, 0}, 20), {32, 32})), 0.25 * 0.25, 0.002);
}

TEST(ReferenceTrees, YawTakesSouthTowardsEastAndScaleEnlarges) {
  world::Model model;
  addQuad(model, {0, 2, 4}, {1, 0, 0}, {0, 0, -1});
  MemorySite site;
  plantOne(site, model, {.yaw = kPi / 2, .scale = 2});
  EXPECT_NEAR(vegetationIn(TracedSite(site).trace(fromAbove({8, 0}, 8), {16, 16})), 0.25, 0.01);
}

TEST(ReferenceTrees, APlateShadesTheGroundAwayFromTheSunOnlyWithShadowsOn) {
  MemorySite site;
  plantOne(site, plate(2, 10));
  TracedSite traced(site);
  traced.settings.lighting.skyColor = vec3(0);
  const auto brightness = [&] { return meanOf(traced.trace(fromAbove({10, 0}, 8), {16, 16}), radianceOf); };
  const double open = brightness();
  EXPECT_NEAR(open, 0.5 / kPi * std::numbers::sqrt2, 1e-3);
  traced.settings.lighting.shadows = true;
  EXPECT_NEAR(brightness() / open, 0.75, 0.01);
}

TEST(ReferenceTrees, ARoofHidesTheSkyByItsFormFactor) {
  // A square as far up as half its side takes (4 / pi) * atan(1 / sqrt 2) / sqrt 2 of the sky from the point below.
  const double hidden = 4 / kPi * std::atan(1 / std::numbers::sqrt2) / std::numbers::sqrt2;
  const auto skyAt = [](float height, bool shadows) {
    world::Model model = plate(4, height + 4);
    if (height > 0) addQuad(model, {0, height, 0}, {1, 0, 0}, {0, 0, -1});
    MemorySite site;
    plantOne(site, model);
    TracedSite traced(site);
    traced.settings.lighting.sunIntensity = 0;
    traced.settings.lighting.shadows = shadows;
    const Camera under{.eye = {0, height + 1, 0}, .at = {0, 0, 0}, .fovY = 1};
    return meanOf(traced.trace(under, {4, 4}, 256), radianceOf) / (0.5 / kPi);
  };
  EXPECT_NEAR(skyAt(1, false), 1 - hidden, 0.01) << "a tree's own parts always count";
  EXPECT_NEAR(skyAt(0, false), 1, 0.01);
  EXPECT_NEAR(skyAt(0, true), 1 - (1 - wgsl::kBlockedLight.g) * hidden, 0.01);
}

TEST(ReferenceTrees, ALeafLetsItsShareOfLightThrough) {
  world::Model leaf = plate(2, 10);
  leaf.materials[0].translucency = 0.4f;
  MemorySite site;
  plantOne(site, leaf);
  const Camera below{.eye = {0, 2, 0}, .at = {0, 10, 0}, .fovY = 5};
  EXPECT_NEAR(meanOf(TracedSite(site).trace(below, {8, 8}, 64), radianceOf),
              0.4 * 0.5 / kPi * (std::numbers::sqrt2 + 1), 0.003);
}

TEST(ModelTracer, AOneSidedTriangleIsUnseenFromBehindButStopsLight) {
  world::Model model = plate(1, 1);
  model.materials[0].twoSided = false;
  const auto tracer = must(reference::ModelTracer::of(model));
  const reference::ModelRay upwards{.origin = {0.2f, 0, 0.1f}, .direction = {0, 1, 0}};
  EXPECT_FALSE(tracer.trace(upwards));
  EXPECT_TRUE(tracer.blocks(upwards));
  EXPECT_FLOAT_EQ(tracer.trace({.origin = {0.2f, 4, 0.1f}, .direction = {0, -1, 0}})->distance, 3);
}

}  // namespace
}  // namespace farfield::test
