#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/math.h"

namespace farfield::import {

/// What the options -s, -o and -clamp of an MTL map say.
struct MapPlacement {
  vec2 scale{1}, offset{0};
  bool clamp = false;
};

struct MapPlacements {
  std::optional<MapPlacement> color, opacity, normal;
};

/// Returns an MTL file without the options of its maps, which assimp skips, and misreads when they have fewer than
/// three numbers. They are added to `placements`, by material.
std::string takeMapOptions(std::string_view library, std::map<std::string, MapPlacements>& placements);

}  // namespace farfield::import
