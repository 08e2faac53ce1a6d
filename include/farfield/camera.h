#pragma once

namespace farfield {

/// Metres from the world's centre: X east, Y up (the source's elevation), Z south.
struct Vec3 {
  double x = 0, y = 0, z = 0;

  bool operator==(const Vec3&) const = default;
};

struct Camera {
  Vec3 eye;
  Vec3 at{0, 0, -1};
  Vec3 up{0, 1, 0};
  /// The vertical field of view, in degrees.
  double fovY = 60;

  bool operator==(const Camera&) const = default;
};

}  // namespace farfield
