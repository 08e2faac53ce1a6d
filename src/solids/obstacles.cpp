#include "solids/obstacles.h"

#include <algorithm>
#include <utility>

#include "solids/masonry.h"

namespace farfield::solids {

bool forEachSolidList(const world::EditGrid& grid, world::EditSource& edits,
                      const std::function<bool(const Region&, float)>& wanted,
                      const std::function<void(uint64_t, const std::shared_ptr<const world::SolidList>&)>& visit) {
  bool complete = true;
  for (std::vector<world::TileKey> keys{{grid.top}}; !keys.empty();) {
    const world::TileKey key = keys.back();
    keys.pop_back();
    const auto tile = edits.editTile(key);
    complete &= tile != nullptr;
    if (tile && tile->solids) visit(grid.codeOf(key), tile->solids);
    for (int quarter = 0; tile && quarter < 4; ++quarter) {
      const float bulk = tile->quarters[size_t(quarter)].bulk;
      if (bulk > 0 && wanted(world::widened(grid.regionOf(key.child(quarter)), dvec2(bulk)), bulk))
        keys.push_back(key.child(quarter));
    }
  }
  return complete;
}

bool Obstacles::gather(const world::Manifest& manifest, world::EditSource* edits, dvec3 from, dvec3 to, double margin) {
  const std::vector<Item> earlier = std::exchange(items_, {});
  if (manifest.edits.bulk == 0 || !edits) return true;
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
      const auto kept = std::ranges::find(earlier, &solid, [](const Item& item) { return item.solid.get(); });
      items_.push_back({{solids, &solid},
                        kept != earlier.end()
                            ? kept->collider
                            : std::make_shared<Collider>(masonryOf({&solid, 1}, solid.position, 0, manifest.layers))});
    }
  };
  return forEachSolidList(world::EditGrid(manifest.terrain.heights), *edits, wanted, take);
}

Obstacles::Hit Obstacles::raycast(dvec3 origin, dvec3 direction, double reach) const {
  Hit nearest;
  for (const auto& [solid, collider] : items_) {
    // Floats are enough once the ray has come close.
    const double skipped = std::max(glm::dot(solid->position - origin, direction) - solid->radius, 0.0);
    const auto hit = collider->raycast(origin + skipped * direction - solid->position, direction,
                                       float(std::min(reach - skipped, 1e30)));
    if (!hit) continue;
    reach = skipped + hit->distance;
    nearest = {{true, reach, origin + reach * direction, glm::normalize(dvec3(hit->normal))}, solid.get()};
  }
  return nearest;
}

}  // namespace farfield::solids
