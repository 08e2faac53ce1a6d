#include "reference/trace/solid_tracer.h"

#include "solids/masonry.h"
#include "solids/obstacles.h"

namespace farfield::reference {

dvec3 SolidTracer::drawn(dvec3 position) const {
  const dvec3 offset = position - view_.eye;
  return offset - dvec3(0, view_.curvature * glm::dot(xz(offset), xz(offset)), 0);
}

Result<SolidTracer> SolidTracer::of(stream::SiteFolder& site, const View& view) {
  SolidTracer tracer;
  tracer.view_ = view;
  const world::Manifest& manifest = site.manifest();
  if (manifest.edits.bulk == 0) return tracer;
  std::vector<std::shared_ptr<const world::SolidList>> lists;
  solids::forEachSolidList(
      world::EditGrid(manifest.terrain.heights), site, [](const Region& /*region*/, float /*bulk*/) { return true; },
      [&](uint64_t /*code*/, const auto& list) { lists.push_back(list); });
  for (const auto& list : lists) {
    const dvec3 origin = list->front().position;
    world::Model mesh = solids::masonryOf(*list, origin, 0, manifest.layers);
    Item item{.origin = tracer.drawn(origin)};
    for (world::Vertex& vertex : mesh.vertices) {
      const dvec3 position = tracer.drawn(origin + dvec3(vertex.position));
      vertex.position = position - item.origin;
      item.bounds.add({position, position});
    }
    FF_TRY(item.model, ModelTracer::of(mesh));
    tracer.items_.push_back(std::move(item));
  }
  tracer.tree_.emplace(uint32_t(tracer.items_.size()), [&](uint32_t i) { return tracer.items_[i].bounds; });
  return tracer;
}

void SolidTracer::walk(const Ray& ray, const auto& visit) const {
  if (!tree_) return;
  const dvec3 origin = drawn(ray.origin);
  auto reach = float(ray.span.to);
  tree_->walk(origin, ray.direction, reach, [&](uint32_t i) {
    reach = visit(items_[i], ModelRay{origin - items_[i].origin, ray.direction, float(ray.span.from), reach});
  });
}

std::optional<SolidHit> SolidTracer::trace(const Ray& ray) const {
  std::optional<SolidHit> nearest;
  walk(ray, [&](const Item& item, const ModelRay& own) {
    const auto hit = item.model.trace(own);
    if (hit) nearest = {hit->distance, item.model.surfaceAt(*hit)};
    return hit ? hit->distance : own.to;
  });
  return nearest;
}

bool SolidTracer::blocks(const Ray& ray) const {
  bool blocked = false;
  walk(ray, [&](const Item& item, const ModelRay& own) {
    blocked = blocked || item.model.blocks(own);
    return blocked ? -1 : own.to;
  });
  return blocked;
}

}  // namespace farfield::reference
