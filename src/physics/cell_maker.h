#pragma once

#include <map>

#include "farfield/colliders.h"
#include "physics/scenery.h"
#include "world/edits/solid.h"

namespace farfield::physics {

/// The side of the squares that colliders are made in, in metres.
constexpr int kCellSide = 4;

/// Makes the colliders of one square at a time. Something small that stands in several squares comes out the same in
/// each; of something large, each gets its own triangles. The scenery must outlive it.
class CellMaker {
 public:
  explicit CellMaker(Scenery& scenery) : scenery_(scenery) {}

  /// Their ids are zero. Nothing while a file is not at hand.
  std::optional<std::vector<Collider>> make(ivec2 cell);
  /// Asks for the files that the cells of a region are likely to need. True once they are at hand.
  bool prefetch(const Region& region);
  /// No trunk or rock reaches farther from its foot.
  [[nodiscard]] double plantReach() const;

 private:
  using Triangles = std::vector<vec3>;

  /// Null while it is not at hand.
  const Triangles* trianglesOf(ModelKey model, float scale);
  /// Null for a prop whose model is not at hand.
  const Triangles* trianglesOf(const world::Solid& solid);
  bool forEachSolid(const Region& region, const std::function<bool(const world::Solid&)>& visit);
  bool addPlant(const world::Tree& tree, const Region& region, std::vector<Collider>& colliders);
  bool addSolid(const world::Solid& solid, const Region& region, std::vector<Collider>& colliders);

  bool addWalls(const Region& region, std::vector<Collider>& colliders);

  Scenery& scenery_;
  /// By their keys, and the power of two that their scales are under.
  std::map<std::tuple<bool, uint32_t, int>, Triangles> models_;
  Triangles masonry_;
};

}  // namespace farfield::physics
