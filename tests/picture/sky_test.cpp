#include "picture/picture_test.h"

namespace farfield::test {
namespace {

class SkyPicture : public PictureTest {
 protected:
  void openUnderTheSky(const TerrainSketch& sketch) {
    open(sketch);
    set({{"sky", "physical"},
         {"exposure.adapt", "off"},
         {"sky.clouds", "0"},
         {"sky.mist", "0"},
         {"world_edge", "cut"}});
  }
};

TEST_F(SkyPicture, CloudsHideWhatRisesIntoThemAndNothingUnderThem) {
  openUnderTheSky({.height = [](dvec2 p) { return std::max(-p.y - 3000, 0.0); }, .spacing = {100, 100}});
  set({{"ground.color", "#000000"}, {"sun.intensity", "0"}, {"sky.cloud_base", "1000"}});
  const Camera camera{.eye = {0, 100, 0}, .at = {0, 1200, -4000}};
  const dvec3 foot(0, 500, -3500), summit(0, 2500, -5500);
  const Image clear = render(camera);
  set({{"sky.clouds", "1"}});
  const Image overcast = render(camera);
  EXPECT_EQ(valueAt(overcast, camera, foot), valueAt(clear, camera, foot));
  EXPECT_GT(valueAt(overcast, camera, summit), valueAt(clear, camera, summit) + 0.05);
}

TEST_F(SkyPicture, CloudsPartForAWalkerOnASummitButNotForAFlier) {
  openUnderTheSky({.height = [](dvec2 /*p*/) { return 1200.0; }, .spacing = {100, 100}});
  set({{"ground.color", "#000000"}, {"sun.intensity", "0"}, {"sky.cloud_base", "1000"}});
  const auto veilFrom = [&](double clearance) {
    const Camera camera{.eye = {0, 1200 + clearance, 0}, .at = {0, 1200, -400}, .fovY = 10};
    set({{"sky.clouds", "0"}});
    const float clear = valueAt(render(camera), camera, toGlm(camera.at));
    set({{"sky.clouds", "0.7"}});
    return valueAt(render(camera), camera, toGlm(camera.at)) - clear;
  };
  EXPECT_LT(veilFrom(20), 0.01);
  EXPECT_GT(veilFrom(450), 0.05);
}

TEST_F(SkyPicture, CloudsDriftOnlyWhenAskedToOrWhenSomethingElseMoves) {
  openUnderTheSky({});
  set({{"sky.clouds", "0.5"}});
  const Camera camera{.eye = {0, 2, 0}, .at = {0, 100, -100}};
  const auto changeInAMinute = [&] {
    const Image first = render(camera);
    must(offscreen->settle(camera, kSize, 60));
    return rootMeanSquare(first, must(offscreen->read()));
  };
  EXPECT_EQ(changeInAMinute(), 0);
  EXPECT_FALSE(offscreen->scene.animated());
  set({{"sky.drift", "on"}});
  EXPECT_GT(changeInAMinute(), 0.02);
  EXPECT_TRUE(offscreen->scene.animated());
  set({{"wind", "0"}});
  render(camera);
  EXPECT_FALSE(offscreen->scene.animated());
}

TEST_F(SkyPicture, MistLiesInAValleyAtSunriseAndIsGoneByNoon) {
  openUnderTheSky({.height = [](dvec2 p) { return 600 - 600 * std::cos(p.x / 500); }, .spacing = {100, 100}});
  set({{"ground.color", "#000000"}, {"shadows", "on"}, {"haze", "0.01"}});
  const Camera camera{.eye = {0, 4000, 3000}, .at = {0, 0, 0}};
  const auto mistOver = [&](dvec3 point) {
    set({{"sky.mist", "0"}});
    const float clear = valueAt(render(camera), camera, point);
    set({{"sky.mist", "0.4"}});
    return valueAt(render(camera), camera, point) - clear;
  };
  set({{"sun.time", "2026-03-20T06:30"}});
  EXPECT_GT(mistOver({0, 0, 0}), 0.03);
  EXPECT_LT(mistOver({500 * kPi, 1200, 0}), 0.002);
  set({{"sun.time", "2026-03-20T12:00"}});
  EXPECT_EQ(mistOver({0, 0, 0}), 0);
}

// The moon was at its first quarter, and so is lit from the west, which is on the right.
TEST_F(SkyPicture, AHalfMoonIsLitOnTheSideOfTheSun) {
  openUnderTheSky({});
  set({{"sun.time", "2026-01-25T18:30"}});
  const dvec3 eye(0, 2, 0), toMoon = lighting::heavensOf(offscreen->settings.lighting).toMoon;
  const Image image = render({.eye = toVec3(eye), .at = toVec3(eye + 100.0 * toMoon), .fovY = 2});
  const auto beside = [&](int pixels) { return linear(image.at(int(kSize.x) / 2 + pixels, int(kSize.y) / 2)); };
  EXPECT_GT(beside(10), beside(-10) + 0.1);
  EXPECT_NEAR(beside(-10), beside(-30), 0.02);
}

TEST_F(SkyPicture, LandCanBeMadeOutOnAMoonlessNight) {
  openUnderTheSky({});
  set({{"sun.time", "2026-01-19T00:00"}, {"exposure.adapt", "on"}, {"tone_map", "film"}});
  const Camera camera{.eye = {0, 2, 0}, .at = {0, 0, -10}};
  const float ground = valueAt(render(camera), camera, {0, 0, -10});
  EXPECT_GT(ground, 0.02);
  EXPECT_LT(ground, 0.15);
}

}  // namespace
}  // namespace farfield::test
