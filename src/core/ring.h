#pragma once

#include <span>

#include "core/math.h"

namespace farfield {

/// Positive if the ring turns from the first axis towards the second: in a world, from east to south.
inline double signedArea(std::span<const dvec2> ring) {
  double twice = 0;
  for (size_t i = 2; i < ring.size(); ++i) {
    const dvec2 a = ring[i - 1] - ring[0], b = ring[i] - ring[0];
    twice += a.x * b.y - a.y * b.x;
  }
  return twice / 2;
}

inline double areaOf(std::span<const dvec2> ring) { return std::abs(signedArea(ring)); }

}  // namespace farfield
