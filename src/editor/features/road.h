#pragma once

#include "editor/features/curve.h"
#include "editor/land.h"

namespace farfield::editor {

/// The whole road, graded over the land and meeting the roads before it. It has no material yet.
world::Shape gradeRoad(const edits::Road& road, uint32_t order, Land& land);

}  // namespace farfield::editor
