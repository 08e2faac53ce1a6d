#pragma once

#include "core/view.h"
#include "world/ground/wrapped.h"

namespace farfield::reference {

/// A tiling height map on the plane y = 0, with the middle of a repeat at the origin. Height 0.5 lies on the plane.
struct ReliefPlane {
  const Raster<float>& heights;
  /// Metres per repeat, and from height 0 to height 1.
  double size = 1, amplitude = 0;

  /// The uv at which a descending ray passes a height.
  [[nodiscard]] dvec2 uvAt(dvec3 eye, dvec3 ray, double height) const {
    return xz(eye + ray * (((height - 0.5) * amplitude - eye.y) / ray.y)) / size + 0.5;
  }

  /// The uv at which a descending ray first meets the surface, by steps of an eighth of a texel and then bisection.
  [[nodiscard]] dvec2 denseMarch(dvec3 eye, dvec3 ray) const {
    const dvec2 bottom = uvAt(eye, ray, 0), rise = uvAt(eye, ray, 1) - bottom;
    const auto clear = [&](double at) { return at > world::sampleWrapped<float>(heights, bottom + rise * at); };
    double step = 1 / std::ceil(8 * glm::length(rise) * heights.size.x + 1);
    double height = 1;
    while (height > 0 && clear(height - step)) height -= step;
    for (int i = 0; i < 8; ++i) {
      step /= 2;
      if (clear(height - step)) height -= step;
    }
    return bottom + rise * height;
  }
};

}  // namespace farfield::reference
