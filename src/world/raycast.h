#pragma once

#include "world/surface.h"

namespace farfield::world {

struct RayHit {
  bool hit = false;
  /// In metres.
  double distance = 0;
  dvec3 position{0};
  vec3 normal{0, 1, 0};
};

/// Where a ray first crosses the exact surface or the wall of a volume, from above or from below, inside the world and
/// within `maxDistance`. The Earth's curvature plays no part. Gives nothing while a tile that the ray passes close to
/// is not at hand.
std::optional<RayHit> raycast(Surface& surface, dvec3 origin, dvec3 direction, double maxDistance = 1e300);

}  // namespace farfield::world
