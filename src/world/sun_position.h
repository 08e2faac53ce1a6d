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

/// Where the sun stands at a place (lon, lat) and a time such as "2026-06-21T18:30", which may end in seconds and in
/// "Z" or an offset such as "+02:00". With neither of these it is the place's mean solar time. Refraction is left out.
Result<SunPosition> sunPosition(dvec2 lonLat, std::string_view time);

}  // namespace farfield::world
