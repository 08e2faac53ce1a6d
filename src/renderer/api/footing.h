#pragma once

#include "renderer/api/world_state.h"

namespace farfield::renderer {

/// What a moving camera needs to know of the ground, the water and the trunks.
class Footing {
 public:
  explicit Footing(World& world) : world_(world) {}

  [[nodiscard]] dvec2 insideWorld(dvec2 position) const;
  /// The ground or the water on it. Nothing while its tile is late.
  std::optional<double> floorAt(dvec2 position);
  /// A height that is surely above the floor, and above whatever is drawn in its place meanwhile.
  double safeHeightAt(dvec2 position);
  /// From the finest ground that is at hand and matters from there.
  double roughAltitude(dvec3 eye);
  /// `eye`, raised if need be to `clearance` above the floor. Nothing while that cannot be told.
  std::optional<dvec3> raised(dvec3 eye, double clearance);
  /// The same for the ground as it is drawn just now.
  [[nodiscard]] dvec3 aboveDrawnGround(dvec3 eye, double clearance) const;
  /// Where a walker ends up, sliding round trunks. Nothing while the trees there are not known.
  std::optional<dvec2> walk(dvec2 from, dvec2 by);

 private:
  [[nodiscard]] const world::Manifest& manifest() const { return world_.state().site.manifest(); }
  /// The same from the manifest alone, so that a high flight asks for no fine tiles.
  [[nodiscard]] double boundAt(dvec2 position) const;
  [[nodiscard]] double aboveWater(double height) const;

  World& world_;
};

}  // namespace farfield::renderer
