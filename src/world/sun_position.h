#pragma once

#include "core/math.h"
#include "core/result.h"

namespace farfield::world {

/// Degrees clockwise from north, and above the horizon.
struct SunPosition {
  float azimuth = 0, elevation = 0;
};

/// Where a world with no georeference is taken to lie, as (lon, lat).
constexpr dvec2 kNowhereInParticular{0, 45};

/// The days since noon UTC on 1 January 2000 at a time such as "2026-06-21T18:30", which may end in seconds and in "Z"
/// or an offset such as "+02:00". With neither of these it is the mean solar time at the longitude.
std::optional<double> daysSinceEpoch(std::string_view time, double longitude);
/// That time, moved on, and in the same zone. It must be one.
std::string timeLater(std::string_view time, int seconds);

/// From the ecliptic's axes, with X to the spring equinox and Z to the north, to the world's at a place (lon, lat).
glm::dmat3 worldFromEcliptic(dvec2 lonLat, double days);
/// The unit vector to the sun, in the ecliptic's axes.
dvec3 sunOnEcliptic(double days);
/// Of a unit vector in the world's axes.
SunPosition anglesOf(dvec3 direction);

/// Where the sun stands at a place (lon, lat) and a time. Refraction is left out.
Result<SunPosition> sunPosition(dvec2 lonLat, std::string_view time);

}  // namespace farfield::world
