#pragma once

#include <optional>
#include <string>
#include <vector>

#include "world/file_ref.h"
#include "world/seasons.h"

namespace farfield::world {

/// The user's panorama, split into its sun and the rest, and scaled to a standard brightness.
struct SkyImage {
  static constexpr ivec2 kDomeSize{32, 16};
  /// A channel of `picture` holds sqrt(radiance / (radiance + kKnee)).
  static constexpr float kKnee = 2;

  /// An equirectangular WebP, turned so that the sun is in its middle column.
  FileRef picture;
  /// The same panorama's mean radiance over kDomeSize cells, in rows from the zenith.
  std::vector<vec3> dome;
  /// The irradiance on a surface that faces the sun.
  vec3 sun{0};

  void fields(auto&& field) {
    field("picture", picture);
    field("dome", dome);
    field("sun", sun);
  }
};

/// The sky and water that a world opens with.
struct Climate {
  static constexpr float kThickestHaze = 100, kHighestWater = 30'000;

  /// Degrees clockwise from north, and above the horizon.
  float sunAzimuth = 215, sunElevation = 38;
  /// The moment that gave those, if one did; see sunPosition.
  std::optional<std::string> time;
  /// One is a clear day.
  float haze = 1;
  /// The share of the sky that clouds cover.
  float clouds = 0.35f;
  /// The altitude of their undersides, and how much mist lies in the valleys. Left out, they suit the land and biome.
  std::optional<float> cloudBase, mist;
  std::optional<float> waterLevel;
  /// A channel of Terrain::masks, or -1. Where it is 0.5 or more there is no water, however low the ground.
  int dryMask = -1;
  std::optional<SkyImage> skyImage;
  SeasonName season = SeasonName::Date;

  [[nodiscard]] Status check() const;

  void fields(auto&& field) {
    field("sun_azimuth", sunAzimuth);
    field("sun_elevation", sunElevation);
    field("haze", haze);
    field("clouds", clouds);
    field("water_level", waterLevel);
    field("season", season);
    field("dry_mask", dryMask);
    field("sky_image", skyImage);
    field("time", time);
    field("cloud_base", cloudBase);
    field("mist", mist);
  }
};

}  // namespace farfield::world
