#pragma once

#include "solids/obstacles.h"
#include "world/placement.h"

namespace farfield::solids {

/// Casts rays as world::raycast does, but solids and trunks stop them too. A trunk is an upright cylinder as high as
/// its tree. Like a world::Surface, it is for one thread and does not outlast an edit.
class SolidRays {
 public:
  /// The site must outlive it.
  template <class Site>
  explicit SolidRays(Site& site) : manifest_(site.manifest()), surface_(site.surface()), lists_(site), props_(site) {}

  std::optional<world::RayHit> firstHit(dvec3 origin, dvec3 direction, double maxDistance);

 private:
  const world::Manifest& manifest_;
  world::Surface surface_;
  world::TreeListSource& lists_;
  world::PropSource& props_;
  Obstacles obstacles_;
};

}  // namespace farfield::solids
