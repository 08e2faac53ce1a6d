#pragma once

#include <optional>

#include "world/file_ref.h"

namespace farfield::world {

/// The sky and water that a world opens with.
struct Climate {
  /// Degrees clockwise from north, and above the horizon.
  float sunAzimuth = 215, sunElevation = 38;
  std::optional<float> waterLevel;

  void fields(auto&& field) {
    field("sun_azimuth", sunAzimuth);
    field("sun_elevation", sunElevation);
    field("water_level", waterLevel);
  }
};

}  // namespace farfield::world
