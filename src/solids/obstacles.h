#pragma once

#include "world/collider.h"
#include "world/edits/solids_near.h"
#include "world/edits/volumes_near.h"

namespace farfield::solids {

/// The solids and the walls of volumes near a line, ready for rays.
class Obstacles {
 public:
  /// Takes those that may come within `margin` metres of the line between two points, in place of the earlier ones.
  /// False while a file is not at hand.
  bool gather(const world::Manifest& manifest, world::EditSource* edits, world::PropSource& props, dvec3 from, dvec3 to,
              double margin);

  struct Hit {
    world::RayHit ray;
    /// Null for a wall. It lasts until the next `gather`.
    const world::Solid* solid = nullptr;
  };
  /// `direction` is of unit length.
  [[nodiscard]] Hit raycast(dvec3 origin, dvec3 direction, double reach) const;

  struct Item {
    std::shared_ptr<const world::Solid> solid;
    std::shared_ptr<const world::Collider> collider;
    mat3 modelFromWorld{1};
  };
  [[nodiscard]] std::span<const Item> items() const { return items_; }
  [[nodiscard]] bool empty() const { return items_.empty() && volumes_.empty(); }
  [[nodiscard]] std::span<const world::VolumePointer> volumes() const { return volumes_; }

 private:
  std::vector<Item> items_;
  std::vector<world::VolumePointer> volumes_;
  /// Of the models that it has met.
  std::vector<std::shared_ptr<const world::Collider>> models_;
};

}  // namespace farfield::solids
