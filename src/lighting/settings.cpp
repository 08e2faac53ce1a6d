#include "lighting/settings.h"

#include <algorithm>

#include "lighting/sky/heavens.h"

namespace farfield::lighting {
namespace {

/// The drier the air, the higher it must rise to make clouds, and the less mist the night leaves.
struct Humidity {
  float cloudsOverLand, mist;
};

Humidity humidityOf(std::string_view biome) {
  if (biome == "desert") return {3000, 0};
  if (biome == "savanna" || biome == "mediterranean") return {2000, 0.15f};
  if (biome == "tropical") return {1000, 0.45f};
  return {1400, 0.3f};
}

bool placeSun(Settings& settings, std::string_view time) {
  const auto sun = world::sunPosition(settings.place, time);
  if (!sun) return time.empty();
  settings.sunTime = time;
  settings.sunAzimuth = sun->azimuth;
  settings.sunElevation = sun->elevation;
  return true;
}

}  // namespace

Settings::Settings(const world::Manifest& manifest)
    : sunAzimuth(manifest.climate.sunAzimuth),
      sunElevation(manifest.climate.sunElevation),
      sky(manifest.climate.skyImage ? Sky::Image : Sky::Physical),
      clouds(manifest.climate.clouds),
      haze(manifest.climate.haze),
      water(manifest.climate.waterLevel.has_value()),
      waterLevel(manifest.climate.waterLevel.value_or(0)),
      skyImage(manifest.climate.skyImage),
      builtWithSea(water) {
  const world::Terrain& terrain = manifest.terrain;
  if (!manifest.layers.empty()) groundBrightness = luminance(manifest.layers.front().meanColor);
  if (terrain.georeference) place = terrain.georeference->centre;
  const vec2 heights = terrain.heights.tiles.empty() ? vec2(0) : terrain.heightRange();
  groundAltitude = glm::mix(heights.x, heights.y, 0.4f);
  placeSun(*this, manifest.climate.time.value_or(""));

  // Among mountains, clouds lie just under the highest summits, unless the world would then open inside one.
  const Humidity humidity = humidityOf(manifest.biome);
  const float lowland = std::max(heights.x, manifest.climate.waterLevel.value_or(heights.x));
  const float base =
      std::max({glm::mix(lowland, heights.y, 0.3f) + humidity.cloudsOverLand, glm::mix(lowland, heights.y, 0.88f),
                std::min(float(manifest.start.eye.y), heights.y) + 200});
  cloudBase = manifest.climate.cloudBase.value_or(50 * std::round(base / 50));
  mist = manifest.climate.mist.value_or(humidity.mist);
}

std::string Settings::timeOfSun() const {
  const auto sun = world::sunPosition(place, sunTime);
  return sun && sun->azimuth == sunAzimuth && sun->elevation == sunElevation ? sunTime : "";
}

void Settings::passTime(double seconds) {
  sunSecond += std::clamp(sunSpeed * seconds, -1e9, 1e9);
  const int whole = int(sunSecond);
  if (whole == 0) return;
  sunSecond -= whole;
  if (!timeOfSun().empty()) {
    placeSun(*this, world::timeLater(sunTime, whole));
    return;
  }
  const world::SunPosition sun =
      world::anglesOf(turnedWithSky(directionOf({sunAzimuth, sunElevation}), place.y, whole));
  sunAzimuth = sun.azimuth;
  sunElevation = sun.elevation;
}

void Settings::describe(SettingsTable& table) {
  table.add("sun.azimuth", sunAzimuth, -360, 360, "The sun's bearing, in degrees clockwise from north");
  table.add("sun.elevation", sunElevation, -90, 90, "The sun's height above the horizon, in degrees");
  table.addText(
      "sun.time", "a moment such as 2026-06-21T18:30 (solar time) or 2026-06-21T18:30+02:00",
      "Places the sun, the moon and the stars by a date and time", [this] { return timeOfSun(); },
      [this](std::string_view time) { return placeSun(*this, time); });
  table.add("sun.speed", sunSpeed, -1e5f, 1e5f, "How fast the day passes; 1 is real time, and 1440 a day in a minute");
  table.add("sun.intensity", sunIntensity, 0, 100, "The strength of direct sunlight; 3 is natural");
  table.add("sky", sky, {"physical", "hemisphere", "image"},
            "The atmosphere, two plain colours, or the world's panorama");
  table.addColor("sky.color", skyColor, "The light from above, with sky=hemisphere");
  table.addColor("sky.ground_color", groundColor, "The light from below, with sky=hemisphere");
  table.addColor("sky.background", background, "The colour behind everything, with sky=hemisphere");
  table.add("sky.clouds", clouds, 0, 1, "The share of the sky that clouds cover");
  table.add("sky.cloud_base", cloudBase, -world::Climate::kHighestWater, world::Climate::kHighestWater,
            "The altitude of the clouds' undersides, in metres");
  table.add("sky.drift", drift, {"auto", "on", "off"},
            "Let the wind move the clouds; auto does so while anything else moves");
  table.add("sky.mist", mist, 0, 1, "How much mist lies in the valleys; under 0.5 the sun burns it off by day");
  table.add("haze", haze, 0, world::Climate::kThickestHaze, "The thickness of the air; 1 is a clear day");
  table.add("world_edge", worldEdge, {"mist", "cut"}, "How land ends where no open sea surrounds it; mist needs haze");
  table.add("shadows", shadows, "Let trees, mountains and relief block the sun and the sky");
  table.add("shadows.distance", shadowDistance, 0, 2000, "How far single trees cast shadows, in metres");
  table.add("shadows.contact", contactShadows, "Darken the ground at the foot of trunks, stones and walls");
  table.add("shadows.map_size", shadowMapSize, 128, 4096, "The width of each map of trees' shadows, in texels");
  table.add("shadows.shafts", shafts, "Show shafts of sunlight in the air of a wood; they need haze");
  table.add("water", water, "Draw the sea. In a world without one, this adds it");
  table.add("water.level", waterLevel, -world::Climate::kHighestWater, world::Climate::kHighestWater,
            "The sea's altitude, in metres. Shores, trees, walkers and queries follow it");
  table.add("water.waves", waves, 0, 4, "The steepness of the waves; 0 is a still mirror");
  table.add("exposure", exposure, 0, 1000, "A factor on the picture's brightness");
  table.add("tone_map", toneMap, {"film", "none"}, "How radiance becomes the display's colour");
}

}  // namespace farfield::lighting
