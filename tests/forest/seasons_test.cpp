#include "world/seasons.h"

#include "forest_test.h"

namespace farfield::test {
namespace {

using world::SeasonName;

Season seasonAt(double latitude, std::string_view date, std::string biome = "temperate") {
  MemorySite site({.height = [](dvec2 p) { return 1500 + 5 * p.x; }});
  site.manifest.terrain.georeference = {.centre = {10, latitude}};
  site.manifest.biome = std::move(biome);
  return world::seasonOf(site.manifest, SeasonName::Date, concat(date, date.empty() ? "" : "T12:00"));
}

TEST(Seasons, FollowTheDateAndTheHemisphere) {
  EXPECT_EQ(seasonAt(50, ""), Season());
  EXPECT_EQ(seasonAt(50, "2026-07-15"), Season());
  EXPECT_EQ(seasonAt(-50, "2026-01-15"), Season());
  EXPECT_GT(seasonAt(50, "2026-05-05").fresh, 0.9);
  EXPECT_GT(seasonAt(50, "2026-10-20").turned, 0.9);
  EXPECT_LT(seasonAt(50, "2026-10-20").bare, 0.1);
  for (const Season winter : {seasonAt(50, "1990-01-20"), seasonAt(-50, "2026-07-20")}) {
    EXPECT_EQ(winter.bare, 1);
    EXPECT_LT(winter.snowLine, 0);
  }
}

TEST(Seasons, SnowKeepsToTheHeightsInWarmLandsAndTheTropicsHaveNone) {
  EXPECT_THAT(seasonAt(37, "2026-01-20").snowLine, testing::AllOf(testing::Gt(1200), testing::Lt(2200)));
  EXPECT_EQ(seasonAt(5, "2026-01-20"), Season());
  EXPECT_EQ(seasonAt(50, "2026-01-20", "tropical"), Season());
}

class SeasonsInPictures : public ForestTest {
 protected:
  /// Mean colour, and the share that trees cover.
  static vec4 look(world::Autumn autumn, const char* season, double distance) {
    const auto site = std::make_shared<MemorySite>(TerrainSketch{.spacing = dvec2(16)});
    plant(*site, conifer(), 9).autumn = autumn;
    const auto offscreen = open(site);
    must(offscreen->set("ground.color", "#000000"));
    must(offscreen->set("season", season));
    const reference::Capture shot =
        capture(*offscreen, *site, {.eye = {0, distance, 0.7 * distance}, .at = {0, 0, 0}, .fovY = 20});
    vec4 sum(0);
    for (size_t i = 0; i < shot.color.pixels.size(); ++i)
      sum += vec4(linearFromSrgb(vec3(shot.color.pixels[i]) / 255.0f), shot.vegetation.pixels[i]);
    return sum / float(shot.color.pixels.size());
  }
};

TEST_F(SeasonsInPictures, LeavesTurnAndFallAsCardsCrownsAndCanopyButNeedlesStay) {
  for (const double distance : {40, 200, 1500}) {
    SCOPED_TRACE(distance);
    const vec4 summer = look(world::Autumn::Copper, "summer", distance);
    const vec4 autumn = look(world::Autumn::Copper, "autumn", distance);
    EXPECT_LT(summer.r, summer.g);
    EXPECT_GT(autumn.r, 1.2 * autumn.g);
    EXPECT_LT(look(world::Autumn::Copper, "winter", distance).a, 0.65 * summer.a);
    const vec4 evergreen = look(world::Autumn::Evergreen, "winter", distance);
    EXPECT_NEAR(evergreen.a, summer.a, 0.03 * summer.a);
    EXPECT_GT(evergreen.b, 1.5 * summer.b) << "snow lies on it";
  }
}

}  // namespace
}  // namespace farfield::test
