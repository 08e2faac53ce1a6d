#pragma once

#include "core/settings.h"
#include "world/manifest.h"
#include "world/sun_position.h"

namespace farfield::lighting {

enum class Sky { Physical, Hemisphere, Image };
enum class ToneMap { Film, None };
enum class WorldEdge { Mist, Cut };
enum class Drift { Auto, On, Off };

struct Settings {
  Settings() = default;
  /// Starts from the world's own climate.
  explicit Settings(const world::Manifest& manifest);
  void describe(SettingsTable& table);
  /// Moves the sun on by `sunSpeed` times these seconds.
  void passTime(double seconds);
  /// `sunTime`, or nothing once the angles have been changed by hand.
  [[nodiscard]] std::string timeOfSun() const;

  /// Degrees clockwise from north, and above the horizon.
  float sunAzimuth = world::Climate().sunAzimuth, sunElevation = world::Climate().sunElevation;
  float sunIntensity = 3;
  /// The moment that the sun was last placed by, if any.
  std::string sunTime;
  float sunSpeed = 0;
  /// The part of a second that has passed and has not moved the sun yet.
  double sunSecond = 0;

  Sky sky = Sky::Physical;
  /// For Sky::Hemisphere: the irradiance of surfaces that face up and down, and the radiance behind everything.
  vec3 skyColor = linearFromSrgb(vec3(0xbc, 0xd4, 0xff) / 255.0f);
  vec3 groundColor = linearFromSrgb(vec3(0x4a, 0x40, 0x30) / 255.0f);
  vec3 background = linearFromSrgb(vec3(0x9f, 0xc0, 0xe8) / 255.0f);
  float clouds = 0, cloudBase = 1500;
  Drift drift = Drift::Auto;
  float mist = 0;
  bool shafts = true;
  float haze = 1;
  WorldEdge worldEdge = WorldEdge::Mist;

  bool shadows = true;
  /// How far, in metres, single trees cast shadows, and the width of each of the maps that hold them.
  float shadowDistance = 250;
  int shadowMapSize = 1024;
  bool contactShadows = true;
  /// Automatic quality turns this off for a while, which unlike a distance of zero changes no shader.
  bool singleTreeShadows = true;
  /// The host's objects have asked for the maps, so those are kept in a world with no casters of its own.
  bool sharedShadows = false;

  bool water = false;
  float waterLevel = 0;
  float waves = 1;

  float exposure = 1;
  ToneMap toneMap = ToneMap::Film;

  /// Not settings, but facts of the world: (lon, lat), and the altitude at which its light is worked out.
  dvec2 place = world::kNowhereInParticular;
  float groundAltitude = 0;
  std::optional<world::SkyImage> skyImage;
  /// The luminance of the first ground layer's albedo.
  float groundBrightness = 0;
  bool builtWithSea = false;

  /// What Climate::waterLevel is to be. Turning `water` off hides a world's own sea, and does not drain it.
  [[nodiscard]] std::optional<float> seaLevel() const {
    return water || builtWithSea ? std::optional(waterLevel) : std::nullopt;
  }
};

}  // namespace farfield::lighting
