#include "world/sun_position.h"

#include <gmock/gmock.h>

#include "lighting/settings.h"
#include "support/results.h"

namespace farfield::test {
namespace {

using world::sunPosition;

// The worked example of Reda and Andreas, "Solar Position Algorithm for Solar Radiation Applications" (NREL).
TEST(SunPosition, MatchesThePublishedExampleForGoldenColorado) {
  for (const char* time : {"2003-10-17T12:30:30-07:00", "2003-10-17T19:30:30Z", "2003-10-18 01:00:30+05:30"}) {
    const auto sun = must(sunPosition({-105.1786, 39.742476}, time));
    EXPECT_NEAR(sun.azimuth, 194.340, 0.03) << time;
    EXPECT_NEAR(sun.elevation, 90 - 50.112, 0.03) << time;
  }
}

TEST(SunPosition, AtSolarNoonOnASolsticeStandsTheEarthsTiltFromTheEquator) {
  EXPECT_NEAR(must(sunPosition({100, 50}, "2026-06-21T12:02")).elevation, 90 - 50 + 23.44, 0.05);
  const auto southern = must(sunPosition({-70, -40}, "2026-06-21T12:02"));
  EXPECT_NEAR(southern.elevation, 90 - 40 - 23.44, 0.05);
  EXPECT_GT(std::cos(glm::radians(southern.azimuth)), 0.999);
}

TEST(SunPosition, RefusesWhatIsNoMomentAndShowsTheForm) {
  for (const char* time : {"", "noon", "2026-06-21", "2026-02-30T12:00", "2026-06-21T24:00", "21/06/2026 12:00",
                           "2026-06-21T12:00+2", "2026-06-21T12:00 CEST"}) {
    EXPECT_THAT(errorOf(sunPosition({0, 0}, time)), testing::HasSubstr("2026-06-21T18:30")) << time;
  }
}

TEST(SunSettings, TheLastOfTimeAndAnglesToBeSetPlacesTheSun) {
  lighting::Settings settings;
  settings.place = {10, 0};
  SettingsTable table;
  settings.describe(table);
  must(table.set("sun.time", "2026-03-20T09:07"));
  EXPECT_NEAR(settings.sunAzimuth, 90, 0.5);
  EXPECT_NEAR(settings.sunElevation, 45, 0.5);
  EXPECT_EQ(must(table.get("sun.time")), "2026-03-20T09:07");

  must(table.set("sun.elevation", "10"));
  EXPECT_EQ(settings.sunElevation, 10);
  EXPECT_EQ(must(table.get("sun.time")), "");
  EXPECT_FALSE(table.set("sun.time", "teatime"));
}

}  // namespace
}  // namespace farfield::test
