#pragma once

#include "builder/recipe.h"
#include "builder/rules/land.h"

namespace farfield::builder {

/// Gives each species the spacing and slopes that it does not state, and automatic ones all of their placement.
/// Starter species that would find no ground of their altitude are removed. The models must be built.
void ruleSpecies(std::vector<SpeciesRecipe>& recipes, const Land& land, const MaskRecipe& woods);

/// The same for one that only edits place.
void ruleSpare(SpeciesRecipe& recipe);

/// All of the starter set's, placed automatically.
std::vector<SpeciesRecipe> starterSpecies();

}  // namespace farfield::builder
