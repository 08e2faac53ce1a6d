#pragma once

#include "editor/tile_store.h"

/// Volumes with fewer triangles. Vertices are only ever merged, and never those on a tile's border or on the height
/// field, so a mesh that was closed stays so.
namespace farfield::editor {

/// Merges the vertices of a tile within cubes of four of its cells, or of two, where none strays by more than
/// `tolerance` metres. It also finds the rim.
void thin(const world::EditGrid& grid, int level, double tolerance, world::VolumeParts& parts);

/// From the volumes of a tile's quarters.
world::VolumeParts joinedQuarters(TileStore& store, TileKey key);

}  // namespace farfield::editor
