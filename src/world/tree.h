#pragma once

#include "core/math.h"

namespace farfield::world {

constexpr float kLeanStep = 0.05f, kLeaningYawStep = 2 * kPi / 64;

/// One placed tree, bush or rock. A model point `p` is drawn at `origin() + scale * leaned(rotateY(yaw) * p)`,
/// where the rotation takes +Z towards +X.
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
  /// The (x, z) of its up. If that is not zero, it is a whole number of kLeanStep, and the yaw one of kLeaningYawStep.
  vec2 lean{0};

  [[nodiscard]] dvec3 origin() const { return position - dvec3(0, sink, 0); }
  /// Its twin is in forest/tree.wgsl.
  [[nodiscard]] vec3 leaned(vec3 v) const {
    const float up = std::sqrt(1 - glm::dot(lean, lean)), along = glm::dot(lean, xz(v));
    const vec2 level = xz(v) + lean * (v.y - along / (1 + up));
    return {level.x, up * v.y - along, level.y};
  }
};

}  // namespace farfield::world
