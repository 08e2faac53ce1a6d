#pragma once

#include "world/edits/solid.h"
#include "world/model.h"

namespace farfield::solids {

/// In metres: at a smaller tolerance, masonry has its trim, such as eaves, doors and copings.
constexpr double kTrimSize = 0.12;

/// Adds a house to the mesh of masonryOf.
void appendHouse(const world::Solid& solid, dvec3 origin, double tolerance, world::Model& model);

}  // namespace farfield::solids
