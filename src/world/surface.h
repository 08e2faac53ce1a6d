#pragma once

#include <optional>

#include "world/terrain.h"

namespace farfield::world {

struct GroundPoint {
  double height = 0;
  /// The rise per metre east and south.
  vec2 gradient{0};

  [[nodiscard]] vec3 normal() const { return glm::normalize(vec3(-gradient.x, 1, -gradient.y)); }
};

/// The one ground surface: a Catmull-Rom patch through the samples, plus the world's detail. A query gives nothing
/// while a tile that it needs is not at hand; otherwise its answer never depends on what has loaded. Positions
/// outside the world are clamped to its edge. It remembers the last tiles used, so each thread needs its own copy.
class Surface {
 public:
  Surface(const Terrain& terrain, TileSource& tiles) : terrain_(&terrain), tiles_(&tiles) {}

  [[nodiscard]] const Terrain& terrain() const { return *terrain_; }

  /// Levels and detail finer than `resolution` metres are left out. Zero gives the exact surface.
  std::optional<GroundPoint> at(dvec2 position, double resolution = 0);

  /// A mask's value from 0 to 1, filtered bilinearly, under the same rule for `resolution`.
  std::optional<float> mask(int channel, dvec2 position, double resolution = 0);

 private:
  const Terrain* terrain_;
  TileSource* tiles_;
};

}  // namespace farfield::world
