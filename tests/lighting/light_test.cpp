#include <gtest/gtest.h>

#include "lighting/ambient.h"
#include "lighting/atmosphere.h"
#include "lighting/directions.h"

namespace farfield::test {
namespace {

using namespace lighting;

Light lightWithSunAt(float elevation, double eyeAltitude = 0) {
  Settings settings;
  settings.sunAzimuth = 90;
  settings.sunElevation = elevation;
  return makeLight(settings, eyeAltitude);
}

TEST(Light, AzimuthRunsClockwiseFromNorth) {
  EXPECT_LT(glm::distance(lightWithSunAt(30).toSun, vec3(std::sqrt(0.75f), 0.5f, 0)), 1e-6);
}

TEST(Atmosphere, AureoleScattersAllItsLightSomewhere) {
  const auto directions = evenDirections(20000);
  double sum = 0;
  for (const vec4 direction : directions) sum += aureolePhase(direction.y);
  EXPECT_NEAR(sum * 4 * kPi / double(directions.size()), 1, 0.01);
}

// Kasten and Young (1989) give 2.0 atmospheres at 30 degrees, and 5.6 at 10.
TEST(Atmosphere, SunlightDimsByTheAirMassInItsWay) {
  const auto depth = [](float degrees) { return -std::log(sunTransmittance(0, std::sin(glm::radians(degrees))).b); };
  EXPECT_NEAR(depth(30) / depth(90), 2.0, 0.04);
  EXPECT_NEAR(depth(10) / depth(90), 5.6, 0.15);
}

TEST(Atmosphere, TheSunSetsLaterOnAMountain) {
  // From 4,000 m the horizon dips by two degrees.
  const float sine = std::sin(glm::radians(-1.0f));
  EXPECT_EQ(sunTransmittance(0, sine).r, 0);
  EXPECT_GT(sunTransmittance(4000, sine).r, 0);
}

TEST(Light, NoonHasABlueSkyThatGivesATenthToAQuarterOfTheLight) {
  const Light light = lightWithSunAt(60);
  const vec3 overhead = skyRadiance(light, glm::normalize(vec3(-1, 2, 0)));
  EXPECT_GT(overhead.b, 2 * overhead.r);
  const float sky = luminance(irradianceOn(ambientPolynomial(light), {0, 1, 0}));
  const float share = sky / (sky + luminance(light.sun) * light.toSun.y);
  EXPECT_GT(share, 0.08);
  EXPECT_LT(share, 0.25);
}

TEST(Light, SunsetIsRedAndStaysWellExposed) {
  const Light sunset = lightWithSunAt(2);
  EXPECT_GT(sunset.sun.r, 3 * sunset.sun.b);
  const auto overhead = [](const Light& light) { return luminance(toneMapped(light, skyRadiance(light, {0, 1, 0}))); };
  EXPECT_GT(overhead(sunset), 0.05);
  EXPECT_LT(overhead(sunset), 0.6);
}

TEST(Light, FarLandFadesIntoTheSkyAtTheHorizon) {
  for (const float elevation : {2.0f, 50.0f}) {
    const Light light = lightWithSunAt(elevation, 100);
    for (const vec3 direction : {vec3(1, 0, 0), vec3(0, 0, 1), vec3(-1, 0, 0)}) {
      const vec3 sky = skyRadiance(light, direction);
      EXPECT_LT(glm::distance(throughHaze(light, vec3(0), direction * 200e3f, 100), sky), 0.02 * glm::length(sky));
    }
  }
}

TEST(Light, IsFiniteForAnySunAndAltitude) {
  for (const float elevation : {-90.0f, -5.0f, 0.0f, 90.0f}) {
    for (const double altitude : {-11e3, 0.0, 9e3, 1e6}) {
      const Light light = lightWithSunAt(elevation, altitude);
      for (const vec3 direction : evenDirections(50)) {
        const vec3 seen = throughHaze(light, skyRadiance(light, direction), direction * 1e4f, 0) + light.ground;
        ASSERT_TRUE(std::isfinite(seen.r + seen.g + seen.b) && seen.g > 0) << elevation << " " << altitude;
      }
    }
  }
}

// Ramamoorthi and Hanrahan bound a quadratic's error by 9% of the strongest light that any normal gets.
TEST(Ambient, MatchesTheIntegralOverTheSky) {
  const auto directions = evenDirections(8000);
  for (const float elevation : {5.0f, 45.0f}) {
    const Light light = lightWithSunAt(elevation);
    const AmbientPolynomial polynomial = ambientPolynomial(light);
    float strongest = 0, worst = 0;
    for (const vec3 normal : evenDirections(12)) {
      vec3 sum(0);
      for (const vec3 w : directions) sum += ambientRadiance(light, w) * std::max(glm::dot(normal, w), 0.0f);
      const float exact = luminance(sum) * 4 * kPi / float(directions.size());
      strongest = std::max(strongest, exact);
      worst = std::max(worst, std::abs(luminance(irradianceOn(polynomial, normal)) - exact));
    }
    EXPECT_LT(worst, 0.09 * strongest) << elevation;
  }
}

}  // namespace
}  // namespace farfield::test
