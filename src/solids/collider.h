#pragma once

#include <optional>

#include "solids/box_tree.h"
#include "world/model.h"

namespace farfield::solids {

/// Three corners for each triangle of the simplest level that strays by less than `tolerance`.
std::vector<vec3> trianglesOf(const world::Model& model, float tolerance = 0);

/// The triangles of a model's full mesh, for rays. Both sides of each stop them, and so do the holes of cut-outs.
class Collider {
 public:
  struct Hit {
    /// In lengths of the ray's direction.
    float distance = 0;
    /// Of any length, on the side that the ray came from.
    vec3 normal{0};
  };

  explicit Collider(const world::Model& model);

  [[nodiscard]] std::optional<Hit> raycast(vec3 origin, vec3 direction, float reach) const;
  [[nodiscard]] size_t bytes() const { return corners_.size() * sizeof(vec3); }

 private:
  /// Three for each triangle.
  std::vector<vec3> corners_;
  BoxTree tree_;
};

}  // namespace farfield::solids
