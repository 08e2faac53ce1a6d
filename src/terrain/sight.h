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
  explicit Sight(const View& view) : planes_(view.sidePlanes()), curvature_(view.curvature) {}

  [[nodiscard]] bool sees(Bounds bounds) const {
    const vec2 nearest = xz(bounds.nearest()), farthest = glm::max(-xz(bounds.low), xz(bounds.high));
    bounds.low.y -= curvature_ * glm::dot(farthest, farthest);
    bounds.high.y -= curvature_ * glm::dot(nearest, nearest);
    bool inside = true;
    for (const vec3& plane : planes_) {
      const vec3 reach = glm::max(plane * bounds.low, plane * bounds.high);
      inside &= reach.x + reach.y + reach.z >= 0;
    }
    return inside;
  }

 private:
  std::array<vec3, 4> planes_;
  float curvature_;
};

}  // namespace farfield::terrain
