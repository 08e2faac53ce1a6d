#pragma once

#include "gpu/device.h"

namespace farfield::gpu {

/// Decodes a WebP file (in a browser, any image) into an RGBA8Unorm texture with the file's own values: no colour
/// conversion, no premultiplication, no mips. Natively `done` is called at once; in a browser later, and not at all
/// once `owner` has expired.
void decodeImage(Device& device, std::span<const uint8_t> file, const std::weak_ptr<void>& owner,
                 const std::function<void(Result<Texture>)>& done);

}  // namespace farfield::gpu
