#pragma once

#include "editor/tile_store.h"

namespace farfield::editor {

/// Some of what a tile holds, each by stage and then by order.
struct FeatureParts {
  std::span<const world::Shape> shapes;
  std::span<const world::PlantedTree> trees;
};

/// Where in an exact tile the world differs between the two.
std::optional<Region> regionOfDifference(const world::EditGrid& grid, TileKey key, const FeatureParts& before,
                                         const FeatureParts& after);

/// Appends the regions in which the world differs between two states of one tile.
void appendChanges(const world::EditGrid& grid, TileKey key, const EditTile& before, const EditTile& after,
                   std::vector<world::Change>& changes);

/// Joins neighbours in the list until few are left.
void joinChanges(std::vector<world::Change>& changes);

}  // namespace farfield::editor
