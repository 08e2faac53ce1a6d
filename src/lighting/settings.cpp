#include "lighting/settings.h"

namespace farfield::lighting {
namespace {

/// Empty once the angles have been changed by hand.
std::string timeOfSun(const Settings& settings) {
  const auto sun = world::sunPosition(settings.place, settings.sunTime);
  return sun && sun->azimuth == settings.sunAzimuth && sun->elevation == settings.sunElevation ? settings.sunTime : "";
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
  if (!terrain.heights.tiles.empty()) groundAltitude = glm::mix(terrain.heightRange().x, terrain.heightRange().y, 0.4f);
}

void Settings::describe(SettingsTable& table) {
  table.add("sun.azimuth", sunAzimuth, -360, 360, "The sun's bearing, in degrees clockwise from north");
  table.add("sun.elevation", sunElevation, -90, 90, "The sun's height above the horizon, in degrees");
  table.addText(
      "sun.time", "a moment such as 2026-06-21T18:30 (solar time) or 2026-06-21T18:30+02:00",
      "Sets the sun's bearing and height from a date and time", [this] { return timeOfSun(*this); },
      [this](std::string_view time) { return placeSun(*this, time); });
  table.add("sun.intensity", sunIntensity, 0, 100, "The strength of direct sunlight; 3 is natural");
  table.add("sky", sky, {"physical", "hemisphere", "image"},
            "The atmosphere, two plain colours, or the world's panorama");
  table.addColor("sky.color", skyColor, "The light from above, with sky=hemisphere");
  table.addColor("sky.ground_color", groundColor, "The light from below, with sky=hemisphere");
  table.addColor("sky.background", background, "The colour behind everything, with sky=hemisphere");
  table.add("sky.clouds", clouds, 0, 1, "The share of the sky that high cloud covers");
  table.add("haze", haze, 0, world::Climate::kThickestHaze, "The thickness of the air; 1 is a clear day");
  table.add("world_edge", worldEdge, {"mist", "cut"}, "How land ends where no open sea surrounds it; mist needs haze");
  table.add("shadows", shadows, "Let trees, mountains and relief block the sun and the sky");
  table.add("shadows.distance", shadowDistance, 0, 2000, "How far single trees cast shadows, in metres");
  table.add("shadows.map_size", shadowMapSize, 128, 4096, "The width of each map of trees' shadows, in texels");
  table.add("water", water, "Draw the sea. In a world without one, this adds it");
  table.add("water.level", waterLevel, -world::Climate::kHighestWater, world::Climate::kHighestWater,
            "The sea's altitude, in metres. Shores, trees, walkers and queries follow it");
  table.add("water.waves", waves, 0, 4, "The steepness of the waves; 0 is a still mirror");
  table.add("exposure", exposure, 0, 1000, "A factor on the picture's brightness");
  table.add("tone_map", toneMap, {"film", "none"}, "How radiance becomes the display's colour");
}

}  // namespace farfield::lighting
