#pragma once

#include "gpu/commands.h"

namespace farfield::lighting {

/// Draws the repeating pattern that waves and the sea of cloud are made of; see noise.wgsl.
gpu::Texture makeNoiseTexture(gpu::Commands& commands);
/// Draws the map of the clouds and the volume of their billows; see cloud_shapes.wgsl.
std::pair<gpu::Texture, gpu::Texture> makeCloudTextures(gpu::Commands& commands);

}  // namespace farfield::lighting
