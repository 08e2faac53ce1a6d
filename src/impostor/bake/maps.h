#pragma once

#include "core/image.h"
#include "impostor/atlas_pool.h"
#include "impostor/bake/for_each.h"

namespace farfield::impostor {

/// The images of an atlas, with the channels of world::AtlasLevel, but all of one size.
struct AtlasMaps {
  int tilePixels = 0;
  Image color, normal, shape;
};

/// Gives each texel that is not covered the values of a near one in its tile that is.
void pad(AtlasMaps& maps, ForEach forEach);

/// Padded maps at half the tile size. Coverage stays exact, and weighs the other channels, as brightness does.
AtlasMaps halved(const AtlasMaps& maps);

/// For AtlasPool::install.
AtlasTextures upload(gpu::Device& device, const AtlasMaps& maps);

/// The linear albedo of a texel of the colour map.
vec3 albedoOf(Rgba color);

/// See weight.wgsl.
inline float brightnessWeight(vec4 color) { return luminance(color) + 0.004f * color.a; }

}  // namespace farfield::impostor
