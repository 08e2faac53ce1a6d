#pragma once

#include "core/math.h"

namespace farfield::world {

/// Synthesised relief finer than the source, which is part of the one surface.
struct Detail {
  /// Zero for none; one looks like natural mountain ground.
  float strength = 0;

  void fields(auto&& field) { field("strength", strength); }
};

}  // namespace farfield::world
