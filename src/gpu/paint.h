#pragma once

#include "gpu/commands.h"

namespace farfield::gpu {

/// Runs a fragment shader of `file`, which includes gpu/fullscreen.wgsl, over a rectangle of one mip of `target`.
void paint(Commands& commands, const Kernel& fragment, const Scope& scope, const Texture& target,
           const TextureRegion& region);

/// The same over all of a new RGBA8Unorm texture, which is a step on the way to another.
Texture painted(Commands& commands, const Kernel& fragment, const Scope& scope, uvec2 size);

/// Averages a rectangle of one mip into the mips after it, up to but without `endMip`.
void fillMips(Commands& commands, const Texture& texture, TextureRegion region, uint32_t endMip);

}  // namespace farfield::gpu
