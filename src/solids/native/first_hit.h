#pragma once

#include "solids/obstacles.h"
#include "world/placement.h"

namespace farfield::solids {

/// As `raycast`, but solids and trunks stop the ray too. A trunk is an upright cylinder as high as its tree.
std::optional<world::RayHit> firstHit(const world::Manifest& manifest, world::Surface& surface,
                                      world::TreeListSource& lists, dvec3 origin, dvec3 direction, double maxDistance);

}  // namespace farfield::solids
