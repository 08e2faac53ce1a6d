#pragma once

#include <array>

#include "core/math.h"

namespace farfield::solids {

/// The four sides of a projection, for positions relative to the eye.
class Sides {
 public:
  explicit Sides(const mat4& clipFromWorld) {
    const mat4 rows = glm::transpose(clipFromWorld);
    for (int side = 0; side < 4; ++side) {
      const vec4 plane = rows[3] + rows[side / 2] * (side % 2 == 0 ? 1.0f : -1.0f);
      planes_[size_t(side)] = plane / glm::length(vec3(plane));
    }
  }

  [[nodiscard]] bool exclude(vec3 centre, float radius) const {
    for (const vec4& plane : planes_) {
      if (glm::dot(plane, vec4(centre, 1)) < -radius) return true;
    }
    return false;
  }

 private:
  std::array<vec4, 4> planes_{};
};

}  // namespace farfield::solids
