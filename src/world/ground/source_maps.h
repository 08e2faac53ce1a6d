#pragma once

#include "core/image.h"

namespace farfield::world {

/// Which way the green channel of a normal map points in the picture.
enum class NormalConvention { Unknown, OpenGl, DirectX };

/// A material's maps as their author made them. They tile, and may have any sizes. All but `color` may be empty.
struct SourceMaps {
  /// Linear.
  Raster<vec3> color;
  /// In any unit.
  Raster<float> height;
  /// From -1 to 1, with x to the right and z out of the picture. When empty, normals follow from the heights.
  Raster<vec3> normal;
  NormalConvention convention = NormalConvention::Unknown;
  Raster<float> roughness;
  /// One where the surface is open to the sky.
  Raster<float> occlusion;
};

}  // namespace farfield::world
