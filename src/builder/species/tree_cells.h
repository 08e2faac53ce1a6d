#pragma once

#include "builder/species/species_recipe.h"

namespace farfield::builder {

/// Writes the trees of all inventories in cells, and gives each listed species the spacing, scales and density mask
/// that describe it from afar. The models must be built.
Result<world::TreeList> buildTreeList(std::span<SpeciesRecipe> recipes, const world::Terrain& terrain, SiteWriter& site,
                                      const Progress& progress);

}  // namespace farfield::builder
