#pragma once

#include "core/view.h"

namespace farfield::reference {

/// Distances along a ray, in metres.
struct Span {
  double from = 0, to = 1e9;

  [[nodiscard]] bool empty() const { return !(from <= to); }

  /// The part in which `start + rate * t` lies between `low` and `high`.
  [[nodiscard]] Span where(double start, double rate, double low, double high) const {
    if (rate == 0) return start >= low && start <= high ? *this : Span{1, 0};
    const double perRate = 1 / rate, a = (low - start) * perRate, b = (high - start) * perRate;
    return {std::max(from, std::min(a, b)), std::min(to, std::max(a, b))};
  }
};

/// A ray through the flat world. Where the world is drawn curved, the eye's rays bend upwards instead.
struct Ray {
  dvec3 origin{0};
  /// Of unit length.
  dvec3 direction{0, 0, -1};
  double bend = 0;
  Span span;

  static Ray through(const View& view, vec2 pixel) {
    const dvec3 direction = glm::normalize(dvec3(view.ray(pixel)));
    return {view.eye, direction, view.curvature * glm::dot(xz(direction), xz(direction))};
  }

  [[nodiscard]] dvec3 at(double t) const { return origin + t * direction + dvec3(0, bend * t * t, 0); }
  [[nodiscard]] dvec3 directionAt(double t) const { return direction + dvec3(0, 2 * bend * t, 0); }

  /// The part of the span that lies over a region.
  [[nodiscard]] Span over(const Region& region) const {
    return span.where(origin.x, direction.x, region.low.x, region.high.x)
        .where(origin.z, direction.z, region.low.y, region.high.y);
  }
};

}  // namespace farfield::reference
