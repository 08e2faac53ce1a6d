#pragma once

#include "world/model.h"

namespace farfield::impostor {

struct Sphere {
  vec3 centre{0};
  float radius = 0;
};

struct Box {
  vec3 low{0}, high{0};

  [[nodiscard]] vec3 centre() const { return (low + high) / 2.0f; }
};

/// The vertices that the full mesh uses. It is an error if they enclose nothing.
Result<std::vector<vec3>> usedPositions(const world::Model& model);

Box boxAround(std::span<const vec3> points);
Sphere sphereAround(std::span<const vec3> points, vec3 centre);
/// Within a few percent of the smallest.
Sphere smallSphereAround(std::span<const vec3> points);

}  // namespace farfield::impostor
