#pragma once

#include "gpu/commands.h"

namespace farfield::impostor {

/// The maps of a world::AtlasLevel, as RGBA8Unorm textures; or those of a pool.
struct AtlasTextures {
  gpu::Texture color, normal, shape;
};

/// Puts a level and the mips that follow from it into a pool's textures, with its corner at `origin`.
void installAtlas(gpu::Commands& commands, AtlasTextures level, uint32_t tilePixels, uint32_t mips,
                  const AtlasTextures& pool, uvec2 origin);

}  // namespace farfield::impostor
