#pragma once

#include <functional>
#include <vector>

#include "core/math.h"

namespace farfield::world {

/// Finds the items that a ray may meet. Items are grouped in the order that they come in, which costs no sorting, and
/// serves where neighbours in that order lie near each other, as a mesh's triangles do.
class BoxTree {
 public:
  struct Bounds {
    vec3 low{INFINITY}, high{-INFINITY};

    void add(const Bounds& other) { *this = {glm::min(low, other.low), glm::max(high, other.high)}; }
  };

  BoxTree(uint32_t items, const std::function<Bounds(uint32_t)>& boundsOf);

  /// Calls `visit(item)`, which may shorten `reach`. That counts in lengths of `direction`.
  void walk(vec3 origin, vec3 direction, const float& reach, const std::function<void(uint32_t)>& visit) const;

 private:
  uint32_t items_;
  /// Each box holds eight of the level before, and those of the first level eight items.
  std::vector<std::vector<Bounds>> levels_;
};

}  // namespace farfield::world
