#pragma once

#include "world/edits/solid.h"
#include "world/model.h"

namespace farfield::solids {

/// Adds a house to the mesh of masonryOf. With `trimmed`, it has eaves, a door and a chimney.
void appendHouse(const world::Solid& solid, dvec3 origin, bool trimmed, world::Model& model);

}  // namespace farfield::solids
