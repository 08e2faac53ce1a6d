#pragma once

#include "world/ground/source_maps.h"
#include "world/ground_layer.h"

namespace farfield::world {

/// A height, and a cone of cone_map.h.
using ReliefTexel = glm::vec<2, uint8_t>;

/// A layer's maps as a site stores them: square, with a side that is a power of two.
struct GroundMaps {
  /// In sRGB, darkened by the source's occlusion.
  Image color;
  /// A grey picture of `finishSize`, because lossy formats keep only brightness at full resolution. From the top it
  /// holds the normals' part to the right, their part downwards (128 is zero), and, at the left, half-size roughness.
  Image finish;
  Raster<ReliefTexel> relief;
};

inline ivec2 finishSize(int side) { return {side, side * 5 / 2}; }

/// Source maps of one size, all present, with heights from 0 to 1 and unit normals whose y points down the picture.
struct MatchedMaps {
  Raster<vec3> color, normal;
  Raster<float> height, roughness;
};

/// The convention under which the normals are the slopes of the height map or, failing that, of any surface.
NormalConvention detectConvention(const SourceMaps& source);

/// Brings maps to a side of at most `resolution`, and describes them in `layer`, of which the width of a tile and the
/// relief must be set. With `rawHeights` that relief is of heights from 0 to 1, and not of the range that is used.
MatchedMaps matchMaps(const SourceMaps& source, int resolution, bool rawHeights, GroundLayer& layer);

/// Rounds the maps to bytes at a side no larger than theirs, and builds the cones.
GroundMaps packMaps(const MatchedMaps& maps, int side);

}  // namespace farfield::world
