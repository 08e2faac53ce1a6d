#pragma once

#include "editor/features/curve.h"
#include "editor/land.h"

namespace farfield::editor {

/// How many metres a river may have sunk below the water that it meets, and still be backed up by it.
constexpr double kBackwater = 1;

/// How far its water lies under the lower of its banks.
double freeboardOf(const edits::River& river);

/// The whole river, level with the lakes, the sea and the earlier rivers that it meets. `notes` gains what it could not
/// do as it was drawn. Nothing if no part of it can flow.
std::optional<world::Shape> gradeRiver(const edits::River& river, uint32_t order, Land& land,
                                       std::vector<std::string>& notes);

}  // namespace farfield::editor
