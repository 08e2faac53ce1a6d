#pragma once

#include "gpu/frame.h"

namespace farfield::renderer {

/// Makes `texture` one that can be drawn into, unless it has this size already.
const gpu::Texture& ensureTarget(gpu::Device& device, gpu::Texture& texture, WGPUTextureFormat format, uvec2 size);

/// Runs a fragment shader over all of a pass's targets.
void drawPicture(gpu::Commands& commands, const char* label, const gpu::RenderTargets& targets,
                 const gpu::Kernel& fragment, const gpu::Scope& scope);

/// The pixels that a texel of a smaller picture may span, if it is to stay within an angle.
float wholePixels(const View& view, float angle, float most);

}  // namespace farfield::renderer
