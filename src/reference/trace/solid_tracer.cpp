#include "reference/trace/solid_tracer.h"

#include <algorithm>
#include <bit>

#include "solids/masonry.h"
#include "world/edits/solids_near.h"

namespace farfield::reference {
namespace {

/// Halves the items again and again, east and south by turns.
void sortIntoNeighbours(auto items, int axis = 0) {
  if (items.size() <= 2) return;
  const size_t half = std::bit_ceil(items.size()) / 2;
  std::ranges::nth_element(items, items.begin() + ptrdiff_t(half), {},
                           [&](const auto& item) { return item.origin[axis]; });
  sortIntoNeighbours(items.first(half), 2 - axis);
  sortIntoNeighbours(items.subspan(half), 2 - axis);
}

}  // namespace

dvec3 SolidTracer::drawn(dvec3 position) const {
  const dvec3 offset = position - view_.eye;
  return offset - dvec3(0, view_.curvature * glm::dot(xz(offset), xz(offset)), 0);
}

Status SolidTracer::addMasonry(const world::SolidList& solids, const world::Manifest& manifest) {
  const dvec3 origin = solids.front().position;
  world::Model mesh = solids::masonryOf(solids, origin, 0, manifest.layers);
  Item& item = items_.emplace_back(Item{.origin = drawn(origin)});
  for (world::Vertex& vertex : mesh.vertices) {
    const dvec3 position = drawn(origin + dvec3(vertex.position));
    vertex.position = position - item.origin;
    item.bounds.add({position, position});
  }
  FF_TRY(item.model, ModelTracer::of(mesh));
  return {};
}

Result<SolidTracer> SolidTracer::of(stream::SiteFolder& site, const View& view) {
  SolidTracer tracer;
  tracer.view_ = view;
  const world::Manifest& manifest = site.manifest();
  if (manifest.edits.bulk == 0) return tracer;
  std::vector<std::shared_ptr<const world::SolidList>> lists;
  world::forEachSolidList(
      world::EditGrid(manifest.terrain.heights), site, [](const Region& /*region*/, float /*bulk*/) { return true; },
      [&](uint64_t /*code*/, const auto& list) { lists.push_back(list); });
  std::vector<std::optional<ModelTracer>> models(manifest.props.size());
  for (const auto& list : lists) {
    if (!list->front().prop()) FF_CHECK(tracer.addMasonry(*list, manifest));
    for (const world::Solid& solid : *list) {
      const world::Prop* prop = solid.prop();
      if (!prop) continue;
      std::optional<ModelTracer>& model = models[prop->model];
      if (!model) {
        const auto mesh = site.propModel(prop->model);
        FF_CHECK(site.status());
        FF_TRY(model, ModelTracer::of(*mesh));
      }
      const dvec3 origin = tracer.drawn(solid.position);
      const double radius = solid.radius;
      tracer.items_.push_back({*model, origin, {origin - radius, origin + radius}, glm::inverse(prop->axes())});
    }
  }
  sortIntoNeighbours(std::span(tracer.items_));
  tracer.tree_.emplace(uint32_t(tracer.items_.size()), [&](uint32_t i) { return tracer.items_[i].bounds; });
  return tracer;
}

void SolidTracer::walk(const Ray& ray, const auto& visit) const {
  if (!tree_) return;
  const dvec3 origin = drawn(ray.origin);
  auto reach = float(ray.span.to);
  tree_->walk(origin, ray.direction, reach, [&](uint32_t i) {
    const Item& item = items_[i];
    reach = visit(item, ModelRay{item.modelFromWorld * vec3(origin - item.origin),
                                 item.modelFromWorld * vec3(ray.direction), float(ray.span.from), reach});
  });
}

std::optional<SolidHit> SolidTracer::trace(const Ray& ray) const {
  std::optional<SolidHit> nearest;
  walk(ray, [&](const Item& item, const ModelRay& own) {
    const auto hit = item.model.trace(own);
    if (!hit) return own.to;
    nearest = {hit->distance, item.model.surfaceAt(*hit)};
    for (vec3* normal : {&nearest->surface.normal, &nearest->surface.faceNormal})
      *normal = glm::normalize(*normal * item.modelFromWorld);
    return hit->distance;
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
