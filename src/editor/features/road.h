#pragma once

#include "editor/land.h"
#include "editor/list/fields.h"

namespace farfield::editor {

/// A road's curve through its points, graded over the strokes and the areas, and meeting the roads that come before
/// `order`. Its material is left to the caller.
world::Shape gradeRoad(const edits::Road& road, uint32_t order, Land& land);

/// Holds all that the road can touch, however it is graded.
Region farthestReachOf(const edits::Road& road);

/// A depth as a Shape stores it: rounded up, and no more than the greatest.
float storedDepth(double metres);

}  // namespace farfield::editor
