#pragma once

#include "core/image.h"
#include "gpu/commands.h"

namespace farfield::gpu {

/// The format in which to keep a picture that would otherwise be RGBA8Unorm or its sRGB twin: one of a quarter of the
/// size where the device has one and `size` is of whole blocks, and else `plain` itself.
WGPUTextureFormat compactFormat(const Device& device, WGPUTextureFormat plain, uvec2 size = uvec2(kBlockSide));

/// What matters in a picture that is compressed.
struct Fidelity {
  /// What a squared error counts for in each channel. One that counts for nothing comes out as anything.
  vec4 channels{1};
  /// If given, a picture of the same size whose alpha says how much each texel counts.
  Texture shown;
  /// Alpha counts in every texel, and stays exactly 0 and 1 where it is.
  bool alphaIsCoverage = false;
};

/// Puts the bytes of `picture`, an RGBA8Unorm, at a place of whole blocks in a texture of a `compactFormat`.
void storeCompactly(Commands& commands, const Texture& picture, const Texture& to, const TextureRegion& at,
                    const Fidelity& fidelity = {});

/// Whether `storeCompactly` would not have to wait for its shader. If it would, that is compiled in the background.
bool prepareEncoder(Commands& commands);

/// Gives one colour to a region of whole blocks, to within a level and exactly where it is even. It needs no shader.
void fillCompactly(Device& device, Rgba color, const Texture& to, const TextureRegion& at);

}  // namespace farfield::gpu
