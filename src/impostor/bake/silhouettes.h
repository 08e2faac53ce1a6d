#pragma once

#include "impostor/bake/maps.h"

namespace farfield::impostor {

/// The share of each tile in the views, from all around, that a row of Atlas::silhouettes stands for.
std::vector<float> tileWeightsOfRow(const world::AtlasGrid& grid, size_t row);

/// Fills in the outlines and silhouettes of an atlas, whose grid and sphere are set, from its maps.
void measureSilhouettes(const AtlasMaps& maps, world::Atlas& atlas, ForEach forEach);

}  // namespace farfield::impostor
