#pragma once

#include "terrain/sight.h"

namespace farfield::terrain {

/// For each direction from the eye, the slope below which all is hidden by ground. In any one direction, squares must
/// come nearest first; and the eye must be above the ground.
class Horizon {
 public:
  explicit Horizon(float curvature);

  [[nodiscard]] bool hides(const Bounds& bounds) const;
  /// Adds a square whose ground is nowhere under `bounds.low.y`.
  void raise(const Bounds& bounds);

 private:
  static constexpr int kDirections = 1024;

  /// Directions, which may pass kDirections, and horizontal distances.
  struct Extent {
    float first, last, nearest, farthest;
  };
  static Extent extentOf(const Bounds& bounds);

  float curvature_;
  std::array<float, kDirections> slopes_;
};

}  // namespace farfield::terrain
