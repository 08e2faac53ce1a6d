#pragma once

#include <string>

#include "world/edits/shape.h"

/// What stands on the ground and is no plant. The ground's height takes no account of it.
namespace farfield::world {

/// One arch of a bridge, from the middle of a pier to the middle of the next.
struct Bay {
  /// The road's centre line over it, its half width, and its material as in Shape.
  std::vector<ShapePoint> deck;
  float halfWidth = 0;
  int material = -1;
  /// Heights: of the foundations, of where the arch leaves its piers, and of its underside's highest point.
  float foot = 0, springing = 0, crown = 0;
  /// The metres of solid masonry at its start and at its end.
  vec2 piers{0};
  /// The bridge ends there.
  bool first = false, last = false;

  bool operator==(const Bay&) const = default;
};

struct Solid {
  /// Of its feature.
  uint32_t order = 0;
  std::string id;
  /// The origin of its mesh, which reaches no farther than `radius` from there.
  dvec3 position{0};
  float radius = 0;
  Bay bay;

  bool operator==(const Solid&) const = default;
};

/// Those whose positions lie in one tile of EditGrid::featureLevel, by their orders.
using SolidList = std::vector<Solid>;

constexpr float kLargestSolid = 2000;

}  // namespace farfield::world
