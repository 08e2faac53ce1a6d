#pragma once

#include "core/view.h"
#include "world/terrain.h"

namespace farfield::terrain {

/// The finest have about the size of a crag, on elevation of 90 m.
constexpr int kRibOctaves = 5;

/// The sizes of a stack. Sides are powers of two.
struct StackPlan {
  int side = 0;
  int finestLevel = 0;
  /// Levels finer than this have heights but no normals, and the narrow side.
  int finestLayered = 0;
  int narrowSide = 0;
  /// A bit for each level, from the finest, whose heights reach further than its side says; see Window::widened.
  uint32_t wideLevels = 0;
  /// The heights have edits.
  bool edited = false;
  /// The strength of the detail that only the normals have.
  float ribs = 0;

  bool operator==(const StackPlan&) const = default;
};

/// How far the next coarser level's mesh is from the smooth surface, in typical ground, per metre of this level's
/// cells.
double coarseningError(const world::Terrain& terrain, int level);
/// What the detail adds to that on steep ground.
double detailCoarseningError(const world::Terrain& terrain, int level);

/// None where the survey is fine enough to show its own, or the surface has detail.
float ribStrengthOf(const world::Terrain& terrain);

/// For the heights. `ringSide` is the side that a clipmap's rings need, or zero. Since a new plan has to be filled,
/// it keeps to the sizes of `current` while they are only a little too large.
StackPlan planStack(const world::Terrain& terrain, const View& view, int ringSide, bool edited, bool ribs,
                    const StackPlan& current);

}  // namespace farfield::terrain
