#pragma once

#include "core/math.h"

namespace farfield::world {

/// Of four samples in a row, at `t` of the way from the second to the third.
inline vec4 catmullRomWeights(float t) {
  return ((vec4(-0.5f, 1.5f, -1.5f, 0.5f) * t + vec4(1, -2.5f, 2, -0.5f)) * t + vec4(-0.5f, 0, 0.5f, 0)) * t +
         vec4(0, 1, 0, 0);
}

}  // namespace farfield::world
