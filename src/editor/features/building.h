#pragma once

#include "editor/features/road.h"
#include "editor/list/fields.h"

namespace farfield::editor {

/// What its single fields cannot tell. Those must be sound.
Status checkBuilding(const edits::Building& building);

/// On the finished ground. It has no order or id yet.
world::Solid standBuilding(const edits::Building& building, Land& land);

}  // namespace farfield::editor
