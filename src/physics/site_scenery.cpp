#include "physics/site_scenery.h"

#include "world/collider.h"

namespace farfield::physics {

std::optional<std::vector<world::Tree>> SiteScenery::treesIn(const Region& region) {
  world::Surface surface = site_.surface();
  return world::treesIn(manifest(), surface, site_, region);
}

std::optional<std::vector<vec3>> SiteScenery::trianglesOf(ModelKey model, float tolerance) {
  const auto mesh =
      site_.model(model.ofProp ? manifest().props[model.index].model : manifest().species[model.index].model);
  if (!mesh) return std::nullopt;
  return world::trianglesOf(*mesh, tolerance);
}

}  // namespace farfield::physics
