#pragma once

#include "gpu/frame.h"
#include "terrain/stack/level_stack.h"

namespace farfield::terrain {

/// How far the eye is from the ground, which decides how fine a level can matter.
class Clearance {
 public:
  void update(const gpu::Frame& frame, const world::Terrain& terrain, LevelStack& stack);

  /// A little under the distance to the nearest ground. When a tile arrives it changes gradually.
  [[nodiscard]] float nearestGround() const { return nearest_; }
  [[nodiscard]] bool settled() const { return settled_; }

 private:
  float nearest_ = 0;
  dvec3 eye_{0};
  bool settled_ = true;
};

/// See Terrain::ceilingAt. The top tile must be resident.
double drawnCeiling(const world::Terrain& terrain, const LevelStack& stack, dvec2 position);

}  // namespace farfield::terrain
