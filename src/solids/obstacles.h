#pragma once

#include "solids/collider.h"
#include "world/manifest.h"
#include "world/raycast.h"

namespace farfield::solids {

/// Calls `visit(code, solids)` for each tile that has solids and is `wanted`. That is asked from the top down, with a
/// region that holds all solids of a tile and the radius of the largest. False if a tile was not at hand.
bool forEachSolidList(const world::EditGrid& grid, world::EditSource& edits,
                      const std::function<bool(const Region&, float)>& wanted,
                      const std::function<void(uint64_t, const std::shared_ptr<const world::SolidList>&)>& visit);

/// The solids near a line, ready for rays.
class Obstacles {
 public:
  /// Takes those that may come within `margin` metres of the line between two points, in place of the earlier ones.
  /// False while a file is not at hand.
  bool gather(const world::Manifest& manifest, world::EditSource* edits, dvec3 from, dvec3 to, double margin);

  struct Hit {
    world::RayHit ray;
    /// It lasts until the next `gather`.
    const world::Solid* solid = nullptr;
  };
  /// `direction` is of unit length.
  [[nodiscard]] Hit raycast(dvec3 origin, dvec3 direction, double reach) const;
  [[nodiscard]] bool empty() const { return items_.empty(); }

 private:
  struct Item {
    std::shared_ptr<const world::Solid> solid;
    std::shared_ptr<const Collider> collider;
  };

  std::vector<Item> items_;
};

}  // namespace farfield::solids
