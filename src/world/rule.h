#pragma once

#include "core/math.h"

namespace farfield::world {

/// Where a ground layer lies or a species grows. Ranges include both ends.
struct Rule {
  vec2 altitude{-1e6f, 1e6f};
  /// In degrees.
  vec2 slope{0, 90};
  /// A channel of Terrain::masks, or -1 for none.
  int mask = -1;

  void fields(auto&& field) {
    field("altitude", altitude);
    field("slope", slope);
    field("mask", mask);
  }
};

}  // namespace farfield::world
