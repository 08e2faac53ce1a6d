#include "builder/climate/climate.h"

#include <gmock/gmock.h>

#include "builder/climate/panorama.h"
#include "lighting/ambient.h"
#include "support/folders.h"
#include "support/results.h"

namespace farfield::test {
namespace {

using testing::HasSubstr;

/// An even sky of radiance `scale` over black ground, whose sun gives ten times that as irradiance.
Raster<vec4> sunnyPanorama(float scale) {
  Raster<vec4> panorama({360, 180});
  for (int y = 0; y < 90; ++y) {
    for (int x = 0; x < 360; ++x) panorama.at(x, y) = vec4(scale);
  }
  // One pixel, 90.5 degrees right of the middle and 30.5 above the horizon.
  const float steradians = glm::radians(1.0f) * glm::radians(1.0f) * std::cos(glm::radians(30.5f));
  panorama.at(270, 59) += 10 * scale / steradians;
  return panorama;
}

TEST(Panorama, ItsSunIsFoundAndTakenOutOfTheSky) {
  const auto split = must(builder::splitPanorama(sunnyPanorama(1)));
  EXPECT_NEAR(split.sun.azimuth, 90.5, 0.1);
  EXPECT_NEAR(split.sun.elevation, 30.5, 0.1);
  const float sky = split.light.dome.front().g;
  EXPECT_NEAR(split.light.sun.g / sky, 10, 0.1);
  for (size_t i = 0; i < split.light.dome.size() / 2; ++i) ASSERT_NEAR(split.light.dome[i].g, sky, 1e-3 * sky);
}

TEST(Panorama, ItsUnitsAndBadPixelsDoNotMatter) {
  Raster<vec4> inCandelas = sunnyPanorama(8000);
  inCandelas.at(3, 120) = vec4(NAN);
  inCandelas.at(9, 130) = vec4(-5);
  const auto plain = must(builder::splitPanorama(sunnyPanorama(1))), other = must(builder::splitPanorama(inCandelas));
  EXPECT_NEAR(other.light.sun.g, plain.light.sun.g, 1e-3);
  EXPECT_EQ(other.picture.pixels, plain.picture.pixels);
}

TEST(Panorama, LightComesFromWhereItIsBrightAndTurnsWithTheSun) {
  Raster<vec4> panorama = sunnyPanorama(1);
  for (int y = 0; y < 90; ++y) {
    for (int x = 150; x < 210; ++x) panorama.at(x, y).r = 5;
  }
  const auto split = must(builder::splitPanorama(panorama));
  lighting::Settings settings;
  settings.sky = lighting::Sky::Image;
  settings.skyImage = split.light;
  const auto redFrom = [&](float sunAzimuth, vec3 direction) {
    settings.sunAzimuth = sunAzimuth;
    const vec3 radiance = ambientRadiance(makeLight(settings), glm::normalize(direction));
    return radiance.r / radiance.g;
  };
  EXPECT_NEAR(redFrom(split.sun.azimuth, {0, 0.5, -1}), 5, 0.1);
  EXPECT_NEAR(redFrom(split.sun.azimuth, {0, 0.5, 1}), 1, 0.1);
  EXPECT_NEAR(redFrom(split.sun.azimuth + 90, {1, 0.5, 0}), 5, 0.1);
}

TEST(Panorama, OneOfTheWrongShapeOrWithNoLightIsRefused) {
  EXPECT_THAT(errorOf(builder::splitPanorama(Raster<vec4>({64, 64}, vec4(1)))), HasSubstr("equirectangular"));
  EXPECT_THAT(errorOf(builder::splitPanorama(Raster<vec4>({64, 32}))), HasSubstr("black"));
}

class ClimateBuild : public testing::Test {
 protected:
  Result<world::Climate> built(const builder::ClimateRecipe& recipe) {
    FF_TRY(const builder::CheckedClimate checked, checkClimate(recipe));
    return buildClimate(checked, world::Georeference{{1.5, 42.5}}, *must(builder::SiteWriter::open(folder / "site")),
                        {});
  }

  ScratchFolder folder;
};

TEST_F(ClimateBuild, ATimePlacesTheSunForTheWorldsLatitude) {
  EXPECT_NEAR(must(built({.time = "2026-12-21T11:58"})).sunElevation, 90 - 42.5 - 23.44, 0.05);
}

TEST_F(ClimateBuild, AWorldOpensAtItsTimeWithItsCloudsAndMist) {
  world::Manifest manifest{.climate = must(built({.time = "2026-01-03T00:00", .cloudBase = 900, .mist = 0.8f}))};
  const lighting::Settings settings(manifest);
  EXPECT_EQ(settings.timeOfSun(), "2026-01-03T00:00");
  EXPECT_EQ(settings.cloudBase, 900);
  EXPECT_EQ(settings.mist, 0.8f);
  EXPECT_EQ(lighting::Settings(world::Manifest{.biome = "desert"}).mist, 0);
}

TEST_F(ClimateBuild, BadInputIsNamed) {
  EXPECT_THAT(errorOf(built({.mist = 2})), HasSubstr("mist is 2"));
  EXPECT_THAT(errorOf(built({.sunElevation = 120})), HasSubstr("sun_elevation is 120"));
  EXPECT_THAT(errorOf(built({.sunAzimuth = 10, .time = "2026-12-21T12:00"})), HasSubstr("Remove"));
  EXPECT_THAT(errorOf(built({.sky = folder / "absent.hdr"})), HasSubstr("absent.hdr"));
}

TEST_F(ClimateBuild, ARealSunsetHasALowRedSun) {
  if (!realData()) GTEST_SKIP();
  const world::Climate climate = must(built({.sky = *realData() / "sky/venice_sunset_256.hdr"}));
  EXPECT_LT(climate.sunElevation, 8);
  EXPECT_GT(climate.skyImage->sun.r, 2 * climate.skyImage->sun.b);
  EXPECT_TRUE(climate.skyImage->picture);
}

}  // namespace
}  // namespace farfield::test
