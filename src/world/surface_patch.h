#pragma once

#include "world/surface.h"

namespace farfield::world {

/// A position as a cell of one tile, and a fraction of that cell.
struct Place {
  TileKey key;
  ivec2 cell;
  vec2 fraction;
};

/// Positions outside the grid are clamped to its edge.
Place placeOf(const Pyramid& pyramid, dvec2 position, int level);

/// The surface through one tile of heights; at level 0, with the detail that is not finer than `resolution`.
GroundPoint groundOn(const Terrain& terrain, const Tile& tile, const Place& place, double resolution);
double heightOn(const Terrain& terrain, const Tile& tile, const Place& place, double resolution);

}  // namespace farfield::world
