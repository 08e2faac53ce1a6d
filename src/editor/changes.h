#pragma once

#include "editor/tile_store.h"

namespace farfield::editor {

/// Appends the regions in which the world differs between two states of one tile.
void appendChanges(const world::EditGrid& grid, TileKey key, const EditTile& before, const EditTile& after,
                   std::vector<world::Change>& changes);

/// Joins neighbours in the list until few are left.
void joinChanges(std::vector<world::Change>& changes);

}  // namespace farfield::editor
