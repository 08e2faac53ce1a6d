#pragma once

#include <array>

#include "core/math.h"
#include "core/season.h"

namespace farfield {

/// A camera looking at a picture of some size. "World" here is relative to the eye, with the world's axes.
struct View {
  dvec3 eye{0};
  vec3 right{1, 0, 0}, up{0, 1, 0}, forward{0, 0, -1};
  uvec2 size{1};
  /// The size in pixels of one metre at one metre's distance.
  float focal = 1;
  /// Depth is `nearPlane / distance along forward`: reversed, with no far plane.
  float nearPlane = 0.05f;
  /// How far the picture is shifted, in pixels, for anti-aliasing.
  vec2 jitter{0};
  /// A point `d` metres from the eye horizontally is drawn `curvature * d * d` lower.
  float curvature = 0;
  /// The error, in pixels, that every level of detail aims to stay under.
  float pixelError = 1;
  /// The width in pixels of the finest detail worth reading. It is under one while frames add up to a larger picture.
  float detail = 1;
  Season season;

  /// Looking straight up or down, north is at the top.
  static View of(const Camera& camera, uvec2 size);

  [[nodiscard]] mat4 clipFromWorld() const;
  /// The ray through a point of the picture, from its top left corner, scaled to advance by one along `forward`.
  [[nodiscard]] vec3 ray(vec2 pixel) const;
  /// The unit normals, pointing inwards, of the four side planes, which pass through the eye.
  [[nodiscard]] std::array<vec3, 4> sidePlanes() const;
  /// Where a position is drawn, relative to the eye.
  [[nodiscard]] vec3 drawnPosition(dvec3 position) const;
};

}  // namespace farfield
