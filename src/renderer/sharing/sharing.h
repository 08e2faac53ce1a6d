#pragma once

#include "farfield/renderer.h"
#include "lighting/lighting.h"

namespace farfield::renderer {

/// The textures of farfield::SharedLight.
struct Sharing {
  gpu::Texture numbers, table, water;
  lighting::HostShadows shadows;
};

/// Fails if one does not fit its purpose.
Result<Sharing> sharingOf(gpu::Device& device, const Target& target);

/// Fills all but the shadows. `scope` is that of shading, with `finishedRadiance` if there is water.
void shareLight(gpu::Frame& frame, const lighting::Illumination& light, const gpu::Scope& scope, const Sharing& into);

}  // namespace farfield::renderer
