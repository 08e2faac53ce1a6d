#pragma once

#include "renderer/api/world_state.h"
#include "solids/obstacles.h"

namespace farfield::renderer {

/// What a moving camera needs to know of the ground, the water, the trunks and the solids.
class Footing {
 public:
  explicit Footing(World& world) : world_(world) {}

  [[nodiscard]] dvec2 insideWorld(dvec2 position) const;
  /// The height field, or `draught` under the water on it if that is higher. Nothing while its tile is late.
  std::optional<double> floorAt(dvec2 position, double draught = 0);
  /// Nothing on dry ground, or while its tile is late.
  std::optional<Water> waterAt(dvec2 position) {
    return world_.waterNow(position.x, position.y).value_or(std::nullopt);
  }
  /// The floor's rise per metre east and south, over one pace, so that a stone is no cliff.
  std::optional<dvec2> slopeAt(dvec2 position, double draught);
  /// A height that is surely above the floor, and above whatever is drawn in its place meanwhile.
  double safeHeightAt(dvec2 position);
  /// From the finest ground that is at hand and matters from there.
  double roughAltitude(dvec3 eye);
  /// The height field lacks this place. False while that cannot be told.
  bool isCut(dvec2 position);
  /// As world::isInCave.
  [[nodiscard]] std::optional<bool> isInCave(dvec3 point) const;
  /// How far a flight gets towards a point: it slides along the walls of volumes, `clearance` from them.
  dvec3 alongWalls(dvec3 from, dvec3 to, double clearance);
  /// `eye`, raised if need be to `clearance` above the floor, unless it is in a cave. Nothing while that cannot be
  /// told.
  std::optional<dvec3> raised(dvec3 eye, double clearance);
  /// The same for the ground as it is drawn just now.
  [[nodiscard]] dvec3 aboveDrawnGround(dvec3 eye, double clearance) const;
  /// Nothing while they are not known.
  std::optional<std::vector<PlacedTree>> treesNear(dvec2 centre, double radius) {
    return world_.state().treesNear(centre, radius);
  }
  /// Makes `solids` those within `margin` of the upright line between two heights. False while they are not known.
  bool gatherSolids(dvec2 position, dvec2 heights, double margin) {
    return solids_.gather(manifest(), world_.state().site.edits(), world_.state().site,
                          {position.x, heights.x, position.y}, {position.x, heights.y, position.y}, margin);
  }
  [[nodiscard]] const solids::Obstacles& solids() const { return solids_; }

 private:
  [[nodiscard]] const world::Manifest& manifest() const { return world_.state().site.manifest(); }
  /// The same from the manifest alone, so that a high flight asks for no fine tiles.
  [[nodiscard]] double boundAt(dvec2 position) const;
  /// `height`, or the water over it there. Nothing while that cannot be told.
  std::optional<double> aboveWater(dvec2 position, double height, double resolution = 0);
  /// The same as if no land were shut off from the water, which needs no tile.
  [[nodiscard]] double aboveAnyWater(double height) const;

  World& world_;
  solids::Obstacles solids_;
};

}  // namespace farfield::renderer
