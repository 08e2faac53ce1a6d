#include "editor/volumes/tunnel.h"

#include <algorithm>

#include "editor/features/curve.h"
#include "editor/list/names.h"
#include "editor/strokes/footprint.h"

namespace farfield::editor {
namespace {

double heightOfMouth(dvec2 at, Land& land) {
  const world::RoadPoint met = world::nearestRoad(land.shapesAt(at), at);
  return met.outside < 1 ? met.height : land.height(at, 0, Land::Stage::Roads);
}

}  // namespace

Region Tunnel::regionOf(size_t from, size_t to) const {
  const dvec2 a = xz(stations[from].at), b = xz(stations[to].at);
  return world::widened({glm::min(a, b), glm::max(a, b)}, dvec2(widestBank() + 2));
}

Tunnel tunnelOf(const world::Manifest& manifest, const edits::Road& road, Land* land) {
  const std::vector<world::ShapePoint> curve = curveThrough(cornersOf(road.path, false), 0.1).points;
  Tunnel tunnel{.radius = std::clamp(0.56 * road.width + 0.6, 1.8, kLargestCarving)};
  tunnel.floor = 0.42 * tunnel.radius;
  tunnel.rock = uint8_t(usualRock(manifest));
  const int paving = road.material ? int(*materialNamed(manifest, *road.material)) : usualPaving(manifest);
  tunnel.paving = paving < 0 ? tunnel.rock : uint8_t(paving);
  const dvec2 ends =
      land ? dvec2(heightOfMouth(curve.front().at, *land), heightOfMouth(curve.back().at, *land)) : dvec2(0);
  for (const world::ShapePoint& point : curve) {
    const double height = glm::mix(ends.x, ends.y, point.along / std::max(curve.back().along, 1e-6)) + tunnel.floor;
    tunnel.stations.push_back({{point.at.x, height, point.at.y}, point.along, {-point.heading.y, 0, point.heading.x}});
  }
  return tunnel;
}

}  // namespace farfield::editor
