#include "solids/native/first_hit.h"

#include <algorithm>

namespace farfield::solids {
namespace {

/// The distances between which a ray is between two planes.
dvec2 between(double start, double rate, double low, double high) {
  const double step = std::abs(rate) > 1e-20 ? rate : 1e-20, a = (low - start) / step, b = (high - start) / step;
  return {std::min(a, b), std::max(a, b)};
}

/// Shortens a ray that enters the trunk before it has gone `nearest.distance`.
void meetTrunk(const world::Tree& tree, const world::Species& species, dvec3 origin, dvec3 direction,
               world::RayHit& nearest) {
  const double radius = species.trunkRadius * tree.scale,
               pace = std::max(glm::dot(xz(direction), xz(direction)), 1e-40);
  const dvec2 from = xz(origin - tree.position);
  const double closest = -glm::dot(from, xz(direction)) / pace;
  const dvec2 miss = from + closest * xz(direction);
  const double room = radius * radius - glm::dot(miss, miss);
  if (room <= 0) return;
  const double half = std::sqrt(room / pace);
  const dvec2 upright = between(origin.y - tree.position.y, direction.y, -tree.sink, species.height * tree.scale);
  const double in = std::max(closest - half, upright.x);
  if (in < 0 || in > std::min({closest + half, upright.y, nearest.distance})) return;
  const dvec2 out = (from + in * xz(direction)) / radius;
  const vec3 normal = in == upright.x ? vec3(0, direction.y < 0 ? 1 : -1, 0) : vec3(out.x, 0, out.y);
  nearest = {true, in, origin + in * direction, normal};
}

/// Trees are placed a stretch at a time, where the ray is low enough to meet any. False while they are not known.
bool meetTrunks(const world::Manifest& manifest, world::Surface& surface, world::TreeListSource& lists, dvec3 origin,
                dvec3 direction, dvec2 span, world::RayHit& nearest) {
  constexpr double kStretch = 16, kSteepest = 3;
  double tallest = 0, widest = 0;
  for (const world::Species& species : manifest.species) {
    const double scale = std::max(species.scale.y, manifest.edits.largestScale);
    tallest = std::max(tallest, species.height * scale);
    widest = std::max(widest, species.trunkRadius * scale);
  }
  const vec2 heights = manifest.heightRange();
  const dvec2 low = between(origin.y, direction.y, heights.x - tallest, heights.y + 2 * tallest);
  const double end = std::min(span.y, low.y);
  for (double from = std::max(span.x, low.x); widest > 0 && from < std::min(end, nearest.distance);) {
    const dvec3 a = origin + from * direction, b = a + kStretch * direction;
    const auto ground = surface.height(xz(a));
    if (!ground) return false;
    from += kStretch;
    if (a.y - *ground > tallest + (kSteepest + 1) * (kStretch + widest)) continue;
    const auto trees = world::treesIn(manifest, surface, lists,
                                      world::widened({glm::min(xz(a), xz(b)), glm::max(xz(a), xz(b))}, dvec2(widest)));
    if (!trees) return false;
    for (const world::Tree& tree : *trees) meetTrunk(tree, manifest.species[tree.species], origin, direction, nearest);
  }
  return true;
}

}  // namespace

std::optional<world::RayHit> SolidRays::firstHit(dvec3 origin, dvec3 direction, double maxDistance) {
  const auto ground = world::raycast(surface_, origin, direction, maxDistance);
  if (!ground) return std::nullopt;
  world::RayHit nearest = *ground;
  if (!nearest.hit) nearest.distance = std::min(maxDistance, 1e10);
  direction = glm::normalize(direction);
  if (!obstacles_.gather(manifest_, surface_.tiles().edits(), props_, origin, origin + nearest.distance * direction, 0))
    return std::nullopt;
  if (const world::RayHit hit = obstacles_.raycast(origin, direction, nearest.distance).ray; hit.hit) nearest = hit;
  const Region extent = manifest_.terrain.heights.extent();
  const dvec2 east = between(origin.x, direction.x, extent.low.x, extent.high.x),
              south = between(origin.z, direction.z, extent.low.y, extent.high.y);
  const dvec2 span(std::max({east.x, south.x, 0.0}), std::min(east.y, south.y));
  if (!meetTrunks(manifest_, surface_, lists_, origin, direction, span, nearest)) return std::nullopt;
  return nearest;
}

}  // namespace farfield::solids
