#pragma once

#include <vector>

#include "core/math.h"

namespace farfield::test {

/// Unit vectors spread evenly over the sphere, each standing for the same solid angle.
inline std::vector<vec4> evenDirections(int count) {
  std::vector<vec4> directions;
  for (int i = 0; i < count; ++i) {
    const double y = 1 - (2.0 * i + 1) / count, turn = i * std::numbers::pi * (3 - std::sqrt(5.0));
    directions.emplace_back(std::sqrt(1 - y * y) * std::cos(turn), y, std::sqrt(1 - y * y) * std::sin(turn), 0);
  }
  return directions;
}

}  // namespace farfield::test
