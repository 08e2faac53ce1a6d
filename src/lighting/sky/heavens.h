#pragma once

#include "lighting/settings.h"

namespace farfield::lighting {

/// Where the sun, the moon and the stars stand, in the world's axes.
struct Heavens {
  vec3 toSun{0, 1, 0}, toMoon{0, -1, 0};
  /// From the axes of the ecliptic of the year 2000, which the stars are listed in.
  glm::mat3 worldFromStars{1};
  /// What a sundial shows, from 0 to 24.
  float solarHour = 12;

  /// The share of the moon's disc that is lit.
  [[nodiscard]] float moonPhase() const { return 0.5f - 0.5f * glm::dot(toSun, toMoon); }
  bool operator==(const Heavens&) const = default;
};

/// A sun that is placed by its angles has no date. It gets a full moon, and the stars of the March equinox.
Heavens heavensOf(const Settings& settings);

dvec3 directionOf(world::SunPosition angles);
/// Where a direction lies so many seconds later, if it goes round the pole as the sun does. `latitude` is in degrees.
dvec3 turnedWithSky(dvec3 direction, double latitude, double seconds);

}  // namespace farfield::lighting
