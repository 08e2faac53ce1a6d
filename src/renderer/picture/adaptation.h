#pragma once

#include "core/image.h"

namespace farfield::renderer {

/// The factor, one or more, on a picture of these radiances once the eye has got used to it. Its twin is meter.wgsl.
float adaptationTo(const Raster<vec3>& radiances);

}  // namespace farfield::renderer
