#pragma once

#include "world/atlas.h"

namespace farfield::impostor {

/// The orthographic camera of a tile, in the model's space.
struct ViewAxes {
  vec3 right, up, toEye;

  /// Right is level. From straight above or below, it is +X.
  static ViewAxes from(vec3 toEye);
};

/// In radians. Azimuth turns from +Z towards +X.
vec3 directionAt(float azimuth, float elevation);

/// From the model to the tile's camera.
vec3 tileDirection(const world::AtlasGrid& grid, int tile);

/// Tiles to mix, with weights that add up to 1.
struct TileChoice {
  uvec4 tiles{0};
  vec4 weights{0};
};

// These have twins in tile_choice.wgsl, or in core/math.wgsl. Directions have unit length.

vec2 octahedralFromDirection(vec3 direction);
/// Whether a layout without views from below shows this one with the tiles of the opposite direction.
bool seenFromBehind(const world::AtlasGrid& grid, vec3 toEye);
TileChoice fourTiles(const world::AtlasGrid& grid, vec3 toEye);
/// The fourth weight is zero.
TileChoice threeTiles(const world::AtlasGrid& grid, vec3 toEye);
uint32_t nearestTile(const world::AtlasGrid& grid, vec3 toEye);

}  // namespace farfield::impostor
