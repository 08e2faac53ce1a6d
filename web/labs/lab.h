#pragma once

#include "bridge/bridge.h"
#include "gpu/device.h"

/// What every lab has. A lab keeps its FF_EXPORT functions, named after it, in a folder of its own. Each page or bake
/// has a WebAssembly instance to itself, so a lab's state may be global.
namespace farfield::labs {

gpu::Device& device();

/// A lab adds its settings when it opens, and its page's panel is made from them.
SettingsTable& settings();

/// A texture from the page, to draw into during this call.
gpu::Texture targetOf(WGPUTexture texture);

}  // namespace farfield::labs
