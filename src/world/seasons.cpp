#include "world/seasons.h"

#include "world/manifest.h"
#include "world/sun_position.h"

namespace farfield::world {
namespace {

constexpr float kYear = 365.2422f;
/// Days of the northern year, for each SeasonName after the first.
constexpr std::array<float, 4> kTypicalDays{128, 196, 293, 25};

/// Rises between the first two days, and falls between the last two, which may lie in the next year.
float during(float day, vec4 days) {
  if (day < days.x) day += kYear;
  return glm::smoothstep(days.x, days.y, day) - glm::smoothstep(days.z, days.w, day);
}

float latitudeOf(const Manifest& manifest) {
  const bool hot = manifest.biome == "tropical" || manifest.biome == "savanna" || manifest.biome == "desert";
  const float own = manifest.terrain.georeference ? float(manifest.terrain.georeference->centre.y) : 90;
  return std::copysign(std::min(std::abs(own), hot ? 25.0f : manifest.biome == "mediterranean" ? 39.0f : 90.0f), own);
}

}  // namespace

Season seasonOf(const Manifest& manifest, SeasonName name, std::string_view time) {
  const float latitude = latitudeOf(manifest);
  float day = kTypicalDays[size_t(name == SeasonName::Date ? SeasonName::Summer : name) - 1];
  if (const auto days = name == SeasonName::Date ? daysSinceEpoch(time, 0) : std::nullopt)
    day = std::floor(glm::mod(float(std::round(*days)) + (latitude < 0 ? kYear / 2 : 0), kYear));

  const float temperate = glm::smoothstep(25.0f, 38.0f, std::abs(latitude));
  Season season{.bare = temperate * during(day, {292, 325, 465, 488}),
                .turned = temperate * during(day, {258, 298, 400, 420}),
                .fresh = temperate * during(day, {95, 120, 135, 152}),
                .withered = temperate * during(day, {255, 335, 435, 480})};
  // In midwinter snow reaches the sea's level at 48 degrees. In spring and autumn it is this much higher.
  constexpr float kMetresPerDegree = 150, kThaw = 2600;
  const float cold = during(day, {275, 370, 410, 530});
  const float lowest = std::max((48 - std::abs(latitude)) * kMetresPerDegree, -300.0f);
  const float line = lowest + kThaw * (1 - cold) + 20 / (cold + 1e-9f) - 20;
  if (line < manifest.heightRange().y + 200) season.snowLine = line;
  return season;
}

}  // namespace farfield::world
