#pragma once

#include "core/view.h"

namespace farfield::terrain {

/// Axis-aligned, relative to the eye, before the Earth's curvature lowers it.
struct Bounds {
  vec3 low{0}, high{0};

  [[nodiscard]] vec3 nearest() const { return glm::clamp(vec3(0), low, high); }
};

/// Tells what a view can see.
class Sight {
 public:
  explicit Sight(const View& view) : curvature_(view.curvature) {
    const auto planes = view.sidePlanes();
    for (int axis = 0; axis < 3; ++axis) {
      for (int plane = 0; plane < 4; ++plane) normals_[axis][plane] = planes[plane][axis];
    }
  }

  [[nodiscard]] bool sees(Bounds bounds) const {
    const vec2 nearest = xz(bounds.nearest()), farthest = glm::max(-xz(bounds.low), xz(bounds.high));
    bounds.low.y -= curvature_ * glm::dot(farthest, farthest);
    bounds.high.y -= curvature_ * glm::dot(nearest, nearest);
    vec4 reach(0);
    for (int axis = 0; axis < 3; ++axis) {
      reach += glm::max(normals_[axis] * bounds.low[axis], normals_[axis] * bounds.high[axis]);
    }
    return std::min(std::min(reach.x, reach.y), std::min(reach.z, reach.w)) >= 0;
  }

 private:
  /// Of the four side planes, axis by axis.
  std::array<vec4, 3> normals_{};
  float curvature_;
};

}  // namespace farfield::terrain
