#pragma once

#include <optional>

#include "world/box_tree.h"
#include "world/model.h"

namespace farfield::world {

/// Three corners for each triangle of the simplest level that strays by less than `tolerance`.
std::vector<vec3> trianglesOf(const Model& model, float tolerance = 0);

/// Triangles, for rays. Both sides of each stop them.
class Collider {
 public:
  struct Hit {
    /// In lengths of the ray's direction.
    float distance = 0;
    /// Of any length, on the side that the ray came from.
    vec3 normal{0};
    uint32_t triangle = 0;
  };

  /// Three corners for each triangle.
  explicit Collider(std::vector<vec3> corners);

  [[nodiscard]] std::optional<Hit> raycast(vec3 origin, vec3 direction, float reach) const;
  [[nodiscard]] size_t bytes() const { return corners_.size() * sizeof(vec3); }

 private:
  /// Three for each triangle.
  std::vector<vec3> corners_;
  BoxTree tree_;
};

}  // namespace farfield::world
