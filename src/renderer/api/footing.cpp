#include "renderer/api/footing.h"

#include <algorithm>

#include "world/water.h"

namespace farfield::renderer {

namespace {

constexpr double kOverOpening = 0.3;

}  // namespace

dvec2 Footing::insideWorld(dvec2 position) const {
  const Region extent = manifest().terrain.heights.extent();
  return glm::clamp(position, extent.low, extent.high);
}

double Footing::aboveAnyWater(double height) const {
  const auto& level = manifest().climate.waterLevel;
  return level ? std::max(height, double(*level)) : height;
}

std::optional<double> Footing::aboveWater(dvec2 position, double height, double resolution) {
  world::Surface surface = world_.state().site.surface();
  // From on high, lakes and rivers are not worth their tiles.
  if (resolution > 0 || !world_.state().site.hasInlandWater()) surface = {surface.terrain(), surface.tiles(), nullptr};
  const auto water = world::waterAt(manifest().climate, surface, position, height, resolution);
  return water ? std::optional(std::max(height, water->level)) : std::nullopt;
}

std::optional<double> Footing::floorAt(dvec2 position, double draught) {
  const auto ground = world_.state().site.surface().height(position);
  const auto top = ground ? aboveWater(position, *ground) : std::nullopt;
  return top ? std::optional(std::max(*ground, *top - draught)) : std::nullopt;
}

std::optional<dvec2> Footing::slopeAt(dvec2 position, double draught) {
  constexpr double kPace = 1;
  dvec2 slope;
  for (int axis = 0; axis < 2; ++axis) {
    dvec2 half(0);
    half[axis] = kPace / 2;
    const auto before = floorAt(position - half, draught), after = floorAt(position + half, draught);
    if (!before || !after) return std::nullopt;
    slope[axis] = (*after - *before) / kPace;
  }
  return slope;
}

double Footing::boundAt(dvec2 position) const {
  const world::Pyramid& heights = manifest().terrain.heights;
  const dvec2 cell = (insideWorld(position) - heights.origin) / heights.spacing;
  const world::TileRecord& tile =
      heights.record({0, glm::min(ivec2(cell) / heights.tileCells, heights.tileCount(0) - 1)});
  // A bicubic patch overshoots its samples by under 0.29 of their range, and detail adds less than half a cell.
  return aboveAnyWater(manifest().edits.rise + tile.high + 0.29 * (tile.high - tile.low) +
                       0.5 * std::max(heights.spacing.x, heights.spacing.y));
}

double Footing::safeHeightAt(dvec2 position) {
  const auto estimate = world_.state().site.surface().estimate(position);
  if (!estimate) return boundAt(position);
  return aboveWater(position, estimate->ceiling).value_or(aboveAnyWater(estimate->ceiling));
}

double Footing::roughAltitude(dvec3 eye) {
  const world::Pyramid& heights = manifest().terrain.heights;
  world::Surface surface = world_.state().site.surface();
  double altitude = eye.y - manifest().heightRange().x;
  for (int level = heights.levels() - 1; level >= 0; --level) {
    const double resolution = std::ldexp(std::max(heights.spacing.x, heights.spacing.y), level);
    const auto ground = surface.at(xz(eye), level == 0 ? 0 : resolution);
    if (!ground) break;
    altitude = eye.y - aboveWater(xz(eye), ground->height, resolution).value_or(aboveAnyWater(ground->height));
    if (altitude > 4 * resolution) break;
  }
  return std::max(altitude, 0.0);
}

bool Footing::isCut(dvec2 position) {
  world::Surface surface = world_.state().site.surface();
  const auto openings = solids_.volumes().empty() ? std::nullopt : world::Openings::in(surface, {position, position});
  return openings && openings->cuts(position);
}

std::optional<bool> Footing::isInCave(dvec3 point) const {
  world::Surface surface = world_.state().site.surface();
  if (!manifest().edits.volumes) return false;
  // A prop is a cave too, for a walker who has come into it through a hole.
  constexpr double kHighestEye = 4;
  const world::Solid* under = solids_.raycast(point, {0, -1, 0}, kHighestEye).solid;
  if (under && under->prop() && point.y + 2 * kOverOpening < surface.height(xz(point))) return true;
  return world::isInCave(surface, point);
}

dvec3 Footing::alongWalls(dvec3 from, dvec3 to, double clearance) {
  std::vector<world::VolumePointer> volumes;
  const world::EditGrid grid(manifest().terrain.heights);
  if (!manifest().edits.volumes) return to;
  if (!world::gatherVolumes(grid, world_.state().site.edits(), from, to, 2 * clearance, volumes) &&
      isInCave(from).value_or(false))
    return from;
  for (int turn = 0; turn < 3 && to != from; ++turn) {
    const double length = glm::distance(from, to);
    const world::WallHit wall = world::raycast(volumes, from, (to - from) / length, length + clearance);
    if (!wall.ray.hit || !wall.fromAir) return to;
    const dvec3 normal = wall.ray.normal;
    to += normal * (clearance - glm::dot(to - wall.ray.position, normal));
  }
  return from;
}

std::optional<dvec3> Footing::raised(dvec3 eye, double clearance) {
  if (eye.y >= boundAt(xz(eye)) + clearance || eye.y >= safeHeightAt(xz(eye)) + clearance) return eye;
  const auto floor = floorAt(xz(eye));
  // Just over an opening is as good as in it.
  const auto inCave = floor ? isInCave({eye.x, std::min(eye.y, *floor - kOverOpening), eye.z}) : std::nullopt;
  if (!inCave) return std::nullopt;
  if (*inCave) return eye;
  return dvec3(eye.x, std::max(eye.y, *floor + clearance), eye.z);
}

dvec3 Footing::aboveDrawnGround(dvec3 eye, double clearance) const {
  const auto& ceilingAt = world_.state().drawnCeiling;
  const auto ceiling = ceilingAt ? ceilingAt(xz(eye)) : std::nullopt;
  if (ceiling && eye.y < *ceiling + clearance &&
      !isInCave({eye.x, std::min(eye.y, *ceiling - kOverOpening), eye.z}).value_or(true))
    eye.y = *ceiling + clearance;
  return eye;
}

}  // namespace farfield::renderer
