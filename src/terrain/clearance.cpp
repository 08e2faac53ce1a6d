#include "terrain/clearance.h"

#include <algorithm>

#include "world/surface_patch.h"

namespace farfield::terrain {
namespace {

/// The most that the edits in the stack make of a height.
double editedCeiling(const LevelStack& stack, dvec2 position, double height) {
  if (!stack.edits()) return height;
  world::EditReader edits(stack.pyramid(), *stack.edits());
  if (const auto drawn = edits.height(position, height, edits.grid().cellWidth(int(std::floor(stack.finestShown())))))
    return *drawn;
  const auto bounds = edits.boundsAt(position, {float(height), float(height)});
  return bounds ? bounds->high + bounds->slack : height;
}

/// From the ground below, and from rings of points around it, which find a cliff beside the eye.
double distanceToGround(world::Surface& surface, const LevelStack& stack, dvec3 eye) {
  const Region world = surface.terrain().heights.extent();
  const auto distanceTo = [&](dvec2 position) {
    position = glm::clamp(position, world.low, world.high);
    const auto ground = surface.estimate(position);
    return ground ? glm::distance(dvec3(position.x, editedCeiling(stack, position, ground->height), position.y), eye)
                  : 0;
  };
  const double below = distanceTo(xz(eye));
  double nearest = below;
  for (const double share : {0.1, 0.25, 0.5}) {
    Box{ivec2(-1), ivec2(2)}.forEach(
        [&](ivec2 step) { nearest = std::min(nearest, distanceTo(xz(eye) + dvec2(step) * share * below)); });
  }
  return nearest;
}

double ceilingFrom(const world::Terrain& terrain, const ResidentTiles& tiles, dvec2 position, int level) {
  const world::Place place = world::placeOf(terrain.heights, position, level);
  const Resident* resident = tiles.find(place.key);
  if (!resident) return ceilingFrom(terrain, tiles, position, level + 1);
  const double height = world::heightOn(terrain, *resident->tile, place, 0);
  // A stand-in is smoothed one level at a time, which strays a little from its own patch; and it has detail.
  const double own = level == 0 ? height
                                : height + resident->error + resident->tile->relief.bend() / 16 +
                                      terrain.detail.bound(terrain.heights.spacing);
  if (resident->share == 1) return own;
  return glm::mix(ceilingFrom(terrain, tiles, position, level + 1), own, double(resident->share));
}

}  // namespace

void Clearance::update(const gpu::Frame& frame, const world::Terrain& terrain, LevelStack& stack) {
  ResidentTiles& tiles = stack.tiles();
  constexpr float kCaution = 0.8f, kLeast = 0.1f, kChangePerFrame = 0.03f;
  world::Surface surface(terrain, tiles);
  // Before any tile has come, the world's highest point is all that is known.
  const double distance =
      tiles.ready() ? distanceToGround(surface, stack, frame.view.eye) : frame.view.eye.y - terrain.heightRange().y;
  const float target = std::max(kCaution * float(distance), kLeast);
  const float step = 2 * float(glm::distance(frame.view.eye, eye_)) + kChangePerFrame * std::max(nearest_, target);
  nearest_ = frame.immediate || !tiles.ready() ? target : std::clamp(target, nearest_ - step, nearest_ + step);
  settled_ = nearest_ == target;
  eye_ = frame.view.eye;
}

double drawnCeiling(const world::Terrain& terrain, const LevelStack& stack, dvec2 position) {
  double ceiling = ceilingFrom(terrain, stack.tiles(), position, 0);
  // A coarser mesh spans the hollows.
  if (const Resident* own = stack.tiles().find(world::placeOf(terrain.heights, position, 0).key);
      own && stack.withholding())
    ceiling +=
        std::exp2(stack.finestShown()) * (own->tile->relief.bend() / 4 + terrain.detail.bound(terrain.heights.spacing));
  return editedCeiling(stack, position, ceiling);
}

}  // namespace farfield::terrain
