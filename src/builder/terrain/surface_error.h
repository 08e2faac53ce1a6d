#pragma once

#include <span>

#include "core/math.h"

namespace farfield::builder {

/// How far the Catmull-Rom surface through every `2^level`th sample strays from the samples of a level-0 tile. Both
/// squares have an apron of one sample, and cover `cells` cells of level 0. Only the first `used` samples count.
float surfaceError(std::span<const int32_t> fine, std::span<const int32_t> coarse, int cells, int level, ivec2 used);

}  // namespace farfield::builder
