#include "solids/obstacles.h"

#include <algorithm>
#include <utility>

#include "solids/masonry.h"

namespace farfield::solids {

bool Obstacles::gather(const world::Manifest& manifest, world::EditSource* edits, world::PropSource& props, dvec3 from,
                       dvec3 to, double margin) {
  const std::vector<Item> earlier = std::exchange(items_, {});
  volumes_.clear();
  if (!edits) return true;
  const world::EditGrid grid(manifest.terrain.heights);
  bool complete = world::gatherVolumes(grid, edits, from, to, margin, volumes_);
  if (manifest.edits.bulk == 0) return complete;
  models_.resize(manifest.props.size());

  const dvec3 way = to - from;
  const double perLength = 1 / std::max(glm::dot(way, way), 1e-12);
  const auto wanted = [&](const Region& region, float /*bulk*/) {
    return world::segmentTouches(xz(from), xz(to), world::widened(region, dvec2(margin)));
  };
  const auto take = [&](uint64_t /*code*/, const std::shared_ptr<const world::SolidList>& solids) {
    for (const world::Solid& solid : *solids) {
      const dvec3 offset = solid.position - from;
      const dvec3 miss = offset - way * std::clamp(glm::dot(offset, way) * perLength, 0.0, 1.0);
      if (glm::dot(miss, miss) > (solid.radius + margin) * (solid.radius + margin)) continue;
      if (const world::Prop* prop = solid.prop()) {
        std::shared_ptr<const world::Collider>& collider = models_[prop->model];
        const auto model = collider ? nullptr : props.propModel(prop->model);
        if (model && !model->lods.empty()) collider = std::make_shared<world::Collider>(world::trianglesOf(*model));
        if (collider) items_.push_back({{solids, &solid}, collider, glm::inverse(prop->axes())});
        complete &= collider || model;
        continue;
      }
      const auto kept = std::ranges::find(earlier, &solid, [](const Item& item) { return item.solid.get(); });
      items_.push_back({{solids, &solid},
                        kept != earlier.end() ? kept->collider
                                              : std::make_shared<world::Collider>(world::trianglesOf(
                                                    masonryOf({&solid, 1}, solid.position, 0, manifest.layers)))});
    }
  };
  return world::forEachSolidList(grid, *edits, wanted, take) && complete;
}

Obstacles::Hit Obstacles::raycast(dvec3 origin, dvec3 direction, double reach) const {
  Hit nearest{world::raycast(volumes_, origin, direction, reach).ray};
  if (nearest.ray.hit) reach = nearest.ray.distance;
  for (const auto& [solid, collider, modelFromWorld] : items_) {
    // Floats are enough once the ray has come close.
    const double skipped = std::max(glm::dot(solid->position - origin, direction) - solid->radius, 0.0);
    const auto hit = collider->raycast(modelFromWorld * vec3(origin + skipped * direction - solid->position),
                                       modelFromWorld * vec3(direction), float(std::min(reach - skipped, 1e30)));
    if (!hit) continue;
    reach = skipped + hit->distance;
    nearest = {
        {true, reach, origin + reach * direction, glm::normalize(dvec3(hit->normal) * glm::dmat3(modelFromWorld))},
        solid.get()};
  }
  return nearest;
}

}  // namespace farfield::solids
