#pragma once

#include "gpu/commands.h"

namespace farfield::impostor {

/// Runs a fragment shader of `file`, which includes gpu/fullscreen.wgsl, over a rectangle of one mip of `target`.
void paint(gpu::Commands& commands, const gpu::Kernel& fragment, const gpu::Scope& scope, const gpu::Texture& target,
           const gpu::TextureRegion& region);

/// Averages a rectangle of one mip into the mips after it, up to but without `endMip`.
void fillMips(gpu::Commands& commands, const gpu::Texture& texture, gpu::TextureRegion region, uint32_t endMip);

}  // namespace farfield::impostor
