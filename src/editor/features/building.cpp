#include "editor/features/building.h"

#include <algorithm>

#include "editor/strokes/footprint.h"

namespace farfield::editor {
namespace {

using world::House, world::snapped;

/// In the order of House::Roof.
constexpr std::array<std::string_view, 3> kRoofNames{"tiles", "slate", "flat"};
constexpr double kWidestBuilding = 1500;
/// In metres: the least that eaves are over the ground on the uphill side.
constexpr double kLowestEaves = 2.5;

dvec2 inAxes(dvec2 offset, dvec2 along) { return {glm::dot(offset, along), offset.y * along.x - offset.x * along.y}; }

Region boxAlong(std::span<const dvec2> corners, dvec2 along) {
  Region box{dvec2(INFINITY), dvec2(-INFINITY)};
  for (const dvec2 corner : corners) {
    const dvec2 own = inAxes(corner - corners.front(), along);
    box = world::hullOf(box, {own, own});
  }
  return box;
}

/// The longer axis of the smallest box that lies along one of its sides.
dvec2 ridgeOf(std::span<const dvec2> corners) {
  dvec2 ridge(1, 0);
  double least = INFINITY;
  for (size_t i = 0; i < corners.size(); ++i) {
    const dvec2 along = glm::normalize(corners[(i + 1) % corners.size()] - corners[i]);
    const dvec2 size = boxAlong(corners, along).size();
    if (size.x * size.y >= least) continue;
    least = size.x * size.y;
    ridge = size.x >= size.y ? along : dvec2(-along.y, along.x);
  }
  return ridge;
}

/// `corners` have the ground's heights.
world::Solid houseOf(House::Roof roof, std::span<const dvec3> corners, double eaves) {
  std::vector<dvec2> outline;
  for (const dvec3 corner : corners) outline.push_back(xz(corner));
  const dvec2 exact = ridgeOf(outline);
  const dvec2 ridge(snapped(exact.x, world::kHeadingStep), snapped(exact.y, world::kHeadingStep));
  const Region box = boxAlong(outline, exact);
  const dvec2 middle = outline.front() + inAxes((box.low + box.high) / 2.0, {exact.x, -exact.y});
  const dvec3 position(snapped(middle.x, world::kPlaceStep), snapped(eaves, world::kPlaceStep),
                       snapped(middle.y, world::kPlaceStep));
  House house{roof, ridge};
  for (const dvec3 corner : corners) {
    const dvec2 own = inAxes(xz(corner - position), ridge) / glm::dot(ridge, ridge);
    house.corners.emplace_back(snapped(own.x, world::kPlaceStep),
                               snapped(std::max(corner.y - position.y, -kWidestBuilding), world::kDepthStep),
                               snapped(own.y, world::kPlaceStep));
  }
  const float radius = glm::length(house.reach() + vec3(1, world::kFoundation, 1));
  return {0, {}, position, std::min(std::ceil(radius), world::kLargestSolid), std::move(house)};
}

}  // namespace

Status checkBuilding(const edits::Building& building) {
  if (std::ranges::find(kRoofNames, building.roof) == kRoofNames.end())
    return fail("roof: it must be tiles, slate or flat.");
  const std::vector<dvec2> corners = cornersOf(building.polygon, true);
  if (corners.size() > world::kMostHouseCorners)
    return fail("polygon: a building may have up to ", world::kMostHouseCorners, " corners.");
  if (glm::length(boxAlong(corners, {1, 0}).size()) > kWidestBuilding)
    return fail("polygon: a building may be up to ", kWidestBuilding, " m across.");
  return {};
}

world::Solid standBuilding(const edits::Building& building, Land& land) {
  std::vector<dvec2> outline = cornersOf(building.polygon, true);
  if (signedArea(outline) < 0) std::ranges::reverse(outline);
  std::vector<dvec3> corners;
  double sum = 0, highest = -INFINITY;
  for (const dvec2 at : outline) {
    const double ground = land.height(at, 0, Land::Stage::Roads);
    corners.emplace_back(at.x, std::max(ground, land.waterLevel(at, ground)), at.y);
    sum += corners.back().y;
    highest = std::max(highest, corners.back().y);
  }
  const auto roof = House::Roof(std::ranges::find(kRoofNames, building.roof) - kRoofNames.begin());
  return houseOf(
      roof, corners,
      std::max(sum / double(corners.size()) + building.height, highest + std::min(building.height, kLowestEaves)));
}

}  // namespace farfield::editor
