#pragma once

#include "core/hash.h"

namespace farfield::builder {

/// Mostly within 0.5 of zero.
inline float swell(vec2 p, uint32_t seed) {
  const vec2 turned(1.7f * p.x - 1.3f * p.y, 1.3f * p.x + 1.7f * p.y);
  return valueNoise(p, seed) + 0.5f * valueNoise(turned, seed + 1) + 0.25f * valueNoise(4.3f * p, seed + 2) - 0.875f;
}

}  // namespace farfield::builder
