#pragma once

#include "gpu/device.h"

namespace farfield::forest {

/// A tiling picture of short strokes, like needles, with a mean of zero. It gives magnified cards their detail.
gpu::Texture makeGrain(gpu::Device& device);

}  // namespace farfield::forest
