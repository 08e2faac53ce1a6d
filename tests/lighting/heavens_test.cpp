#include "lighting/sky/heavens.h"

#include <gtest/gtest.h>

#include "lighting/ambient.h"
#include "lighting/sky/moving_light.h"
#include "lighting/sky/stars.h"
#include "support/results.h"

namespace farfield::test {
namespace {

using namespace lighting;

Settings settingsAt(dvec2 lonLat, const char* time) {
  Settings settings;
  settings.place = lonLat;
  SettingsTable table;
  settings.describe(table);
  must(table.set("sun.time", time));
  return settings;
}

double degreesBetween(dvec3 a, dvec3 b) { return glm::degrees(2 * std::asin(0.5 * glm::distance(a, b))); }

TEST(Moon, CoversTheSunWhereAndWhenEclipsesWereTotal) {
  // Dallas, Casper and Munich.
  for (const auto& [place, time] : {std::pair{dvec2(-96.80, 32.78), "2024-04-08T18:42:40Z"},
                                    {{-106.31, 42.87}, "2017-08-21T17:43:50Z"},
                                    {{11.58, 48.14}, "1999-08-11T10:38:20Z"}}) {
    const Heavens heavens = heavensOf(settingsAt(place, time));
    EXPECT_LT(degreesBetween(heavens.toSun, heavens.toMoon), 0.35) << time;
  }
}

// Meeus, "Astronomical Algorithms", example 48.a; and the greatest phase of a total lunar eclipse.
TEST(Moon, HasThePublishedPhase) {
  EXPECT_NEAR(heavensOf(settingsAt({0, 45}, "1992-04-12T00:00Z")).moonPhase(), 0.6786, 0.015);
  EXPECT_GT(heavensOf(settingsAt({0, 45}, "2025-03-14T06:59Z")).moonPhase(), 0.999);
}

dvec3 towardsStar(const Heavens& heavens, uint32_t bits) {
  const dvec2 angles = dvec2(bits & 4095U, int(bits >> 12U & 4095U) - 1024) * (2.0 * kPi / 4096);
  return heavens.worldFromStars *
         vec3(std::cos(angles.y) * dvec2(std::cos(angles.x), std::sin(angles.x)), std::sin(angles.y));
}

// Its right ascension, 6 h 45 min, is the sidereal time at Greenwich at about midnight on New Year's Eve, and its
// declination is -16.7 degrees.
TEST(Stars, SiriusIsDueSouthAsTheYearTurns) {
  const dvec3 sirius = towardsStar(heavensOf(settingsAt({0, 51.5}, "2027-01-01T00:05Z")), brightStars().front());
  EXPECT_LT(degreesBetween(sirius, directionOf({180, 90 - 51.5f - 16.75f})), 0.3);
}

TEST(Stars, OneStaysWithinADegreeOfThePoleAllNight) {
  for (const char* time : {"2026-02-01T20:00", "2026-02-02T02:00", "2026-09-02T23:00"}) {
    const Heavens heavens = heavensOf(settingsAt({20, 62}, time));
    const auto atPole = [&](uint32_t star) {
      return degreesBetween(towardsStar(heavens, star), directionOf({0, 62})) < 0.8;
    };
    EXPECT_EQ(std::ranges::count_if(brightStars(), atPole), 1) << time;
  }
}

TEST(Night, TheMoonCastsTheShadowsAndTheHorizonIsBlue) {
  const Light full = makeLight(settingsAt({0, 45}, "2026-01-03T00:00")),
              dark = makeLight(settingsAt({0, 45}, "2026-01-19T00:00"));
  EXPECT_EQ(full.toSun, full.heavens.toMoon);
  EXPECT_GT(full.toSun.y, 0.9);
  EXPECT_GT(full.sun.g, 0);
  EXPECT_EQ(dark.sun.g, 0);
  EXPECT_NEAR(std::remainder(full.heavens.solarHour, 24), 0, 0.3);
  for (const Light& light : {full, dark}) {
    for (const float azimuth : {0.0f, 90.0f, 180.0f, 270.0f}) {
      const vec3 horizon = skyRadiance(light, directionOf({azimuth, 1}));
      EXPECT_GT(horizon.b, 1.5 * horizon.r);
    }
  }
}

TEST(Day, PassesOnTheClockAndKeepsItsZone) {
  Settings settings = settingsAt({2, 45}, "2027-12-31T18:30+01:00");
  settings.sunSpeed = 1440;
  for (int frame = 0; frame < 64 * 15; ++frame) settings.passTime(1.0 / 64);
  EXPECT_EQ(settings.timeOfSun(), "2028-01-01T00:30:00+01:00");
  settings.sunSpeed = -60;
  settings.passTime(31);
  EXPECT_EQ(settings.timeOfSun(), "2027-12-31T23:59:00+01:00");
}

TEST(Day, TurnsASunThatHasNoDateAboutThePole) {
  Settings settings;
  settings.sunAzimuth = 90;
  settings.sunElevation = 0;
  settings.sunSpeed = 3600;
  settings.passTime(6);
  EXPECT_NEAR(settings.sunAzimuth, 180, 0.01);
  EXPECT_NEAR(settings.sunElevation, 90 - world::kNowhereInParticular.y, 0.01);
}

TEST(Day, InAMinuteChangesTheLightSmoothlyAndEndsOnTheExactOne) {
  Settings settings = settingsAt({0, 45}, "2026-01-03T15:30");
  settings.sunSpeed = 1440;
  MovingLight light(settings);
  const auto skylight = [](const Light& of) { return luminance(irradianceOn(ambientPolynomial(of), {0, 1, 0})); };
  for (int frame = 0; frame < 450; ++frame) {
    const float before = skylight(light.shown());
    settings.passTime(1.0 / 60);
    light.update(0, false);
    ASSERT_EQ(light.shown().heavens.toSun, heavensOf(settings).toSun);
    ASSERT_NEAR(skylight(light.shown()) / before, 1, 0.08) << settings.sunTime;
  }
  while (light.update(0, false) || !light.settled()) continue;
  EXPECT_NEAR(skylight(light.shown()) / skylight(makeLight(settings)), 1, 1e-4);
}

}  // namespace
}  // namespace farfield::test
