#pragma once

#include "farfield/colliders.h"
#include "world/surface.h"

namespace farfield::physics {

/// The ground of a square whose corner and side are whole metres, within about a centimetre. It meets the meshes of
/// the squares beside it without a crack. Nothing while a tile is not at hand.
std::optional<Collider> groundMeshOf(world::Surface& surface, dvec2 corner, int side);

}  // namespace farfield::physics
