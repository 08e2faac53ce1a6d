#pragma once

#include "forest/forest.h"
#include "lighting/lighting.h"
#include "material/ground_materials.h"
#include "renderer/shading/sky/sky_pictures.h"
#include "renderer/shading/targets.h"
#include "renderer/shading/water/water_layer.h"

namespace farfield::renderer {

/// What the raster passes fill, at the size of the frame's view.
struct SurfaceBuffers {
  /// Depth32Float, reversed.
  gpu::Texture depth;
  /// RG32Uint; see lighting/surface.wgsl. Absent while there is nothing but dry ground. Water overwrites it.
  gpu::Texture surfaces;
  /// Those may be of metal, or glow.
  bool finishes = false;
};

/// All that the layers have made of one frame.
struct Layers {
  const terrain::Ground& ground;
  const lighting::Illumination& light;
  const material::Materials& materials;
  const forest::Woods& woods;
  SurfaceBuffers buffers;
};

/// Where shading goes.
struct ShadingTarget {
  /// RGBA16Float radiance; or with `display`, which is only for a world without water or stars, the host's picture.
  gpu::Texture color;
  /// If given, what display.wgsl needs.
  const gpu::Scope* display = nullptr;
  /// If frames are averaged, what history.wgsl needs.
  const gpu::Scope* history = nullptr;
  /// See Output.
  gpu::Texture probe;
};

/// Turns depth and surfaces into radiance.
class Shading {
 public:
  /// Gives all that its shaders could read, for later passes of the frame. `past` is as anti-aliasing has it.
  gpu::Scope shade(gpu::Frame& frame, const Layers& layers, const ShadingTarget& target, const History::Plan& past);

 private:
  SkyPictures sky_;
  WaterLayer water_;
};

}  // namespace farfield::renderer
