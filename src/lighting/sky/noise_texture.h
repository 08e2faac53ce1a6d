#pragma once

#include "gpu/commands.h"

namespace farfield::lighting {

/// Draws the repeating pattern that clouds and waves are made of; see noise.wgsl.
gpu::Texture makeNoiseTexture(gpu::Commands& commands);

}  // namespace farfield::lighting
