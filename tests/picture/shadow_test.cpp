#include "picture/picture_test.h"

namespace farfield::test {
namespace {

using MountainShadows = PictureTest;

// A ridge 100 m high that runs north and south along x = -200.
const TerrainSketch kRidge{.height = [](dvec2 p) { return std::max(0.0, 100 - std::abs(p.x + 200)); },
                           .spacing = {8, 8}};
const Camera kOverRidge{.eye = {0, 500, 0}, .at = {0, 0, 0}};

TEST_F(MountainShadows, ARidgesShadowIsAsLongAsItsHeightOverTheSunsSlope) {
  open(kRidge);
  set({{"shadows", "on"}, {"shadows.map_size", "512"}, {"sun.azimuth", "270"}});
  for (const auto& [elevation, length] : {std::pair{"14.036", 400.0}, {"26.565", 200.0}}) {
    set({{"sun.elevation", elevation}});
    const Image image = render(kOverRidge);
    const float lit = kGrey / kPi * 3 * float(100 / std::hypot(100, length));
    EXPECT_LT(valueAt(image, kOverRidge, {-200 + 0.85 * length, 0, 30}), 0.05 * lit);
    EXPECT_NEAR(valueAt(image, kOverRidge, {-200 + 1.12 * length, 0, 30}), lit, 0.05 * lit);
  }
}

TEST_F(MountainShadows, FollowTheSunWithinAFewOrdinaryFrames) {
  open(kRidge);
  set({{"shadows", "on"}, {"sun.azimuth", "90"}, {"sun.elevation", "15"}});
  EXPECT_GT(valueAt(render(kOverRidge), kOverRidge, {0, 0, 0}), 0.04);
  set({{"sun.azimuth", "270"}});
  for (int frame = 0; frame < 3; ++frame) nextFrame(kOverRidge);
  EXPECT_EQ(valueAt(nextFrame(kOverRidge), kOverRidge, {0, 0, 0}), 0);
  EXPECT_TRUE(offscreen->scene.settled());
}

// From the floor of a long valley whose rims rise at an angle, the cosine of that angle of the sky's light arrives.
TEST_F(MountainShadows, AValleyFloorSeesLessSky) {
  open({.height = [](dvec2 p) { return std::max(0.0, std::abs(p.x) - 12); }});
  set({{"shadows", "on"},
       {"shadows.map_size", "512"},
       {"sun.intensity", "0"},
       {"sky.color", "#ffffff"},
       {"exposure", "8"}});
  const Camera camera{.eye = {0, 60, 0}, .at = {0, 0, 0}};
  const float open = std::cos(std::atan(244.0f / 256));
  EXPECT_NEAR(valueAt(render(camera), camera, {0, 0, 0}) / (8 * kGrey / kPi),
              glm::mix(wgsl::kBlockedLight.g, 1.0f, open), 0.05);
}

using CloudShadows = PictureTest;

TEST_F(CloudShadows, DimTheLandButNotTheStartView) {
  open({.spacing = {100, 100}});
  set({{"shadows", "on"},
       {"sky", "physical"},
       {"sun.elevation", "60"},
       {"exposure.adapt", "off"},
       {"sky.clouds", "0"}});
  const Camera camera{.eye = {0, 5000, 0}, .at = {0, 0, 0}};
  const Image clear = render(camera);
  set({{"sky.clouds", "1"}});
  const Image overcast = render(camera);
  EXPECT_EQ(valueAt(overcast, camera, {0, 0, 0}), valueAt(clear, camera, {0, 0, 0}));
  EXPECT_LT(valueAt(overcast, camera, {4000, 0, 0}), 0.6 * valueAt(clear, camera, {4000, 0, 0}));
}

}  // namespace
}  // namespace farfield::test
