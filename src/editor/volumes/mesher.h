#pragma once

#include "editor/volumes/field.h"

namespace farfield::editor {

/// In cells: the field's values are cut off at so much, so a carving that keeps farther from a tile leaves it alone.
constexpr float kBandCells = 2;

/// The mesh of a tile of EditGrid::volumeLevel, and its opening, which may be empty. Where the ground's own surface
/// is not as it was, the mesh takes over whole cells of it. Nothing if `unlessBuried` and no stretch comes near that.
std::optional<world::VolumeParts> meshOfTile(const world::EditGrid& grid, ivec2 tile,
                                             std::span<const Stretch> stretches, RockField& field, Land& land,
                                             uint8_t rock, bool unlessBuried);

}  // namespace farfield::editor
