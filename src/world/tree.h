#pragma once

#include "core/math.h"

namespace farfield::world {

/// One placed tree, bush or rock. A model point `p` is drawn at `origin() + scale * rotateY(yaw) * p`, where the
/// rotation takes +Z towards +X.
struct Tree {
  /// On the ground.
  dvec3 position{0};
  /// In radians.
  float yaw = 0;
  float scale = 1;
  /// From 0 to 1; see Species::tintOf.
  float tint = 0.5f;
  /// An index into Manifest::species.
  uint32_t species = 0;
  /// How far it is set into a slope, so that no daylight shows under its downhill side.
  float sink = 0;

  [[nodiscard]] dvec3 origin() const { return position - dvec3(0, sink, 0); }
};

}  // namespace farfield::world
