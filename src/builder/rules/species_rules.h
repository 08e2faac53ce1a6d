#pragma once

#include "builder/recipe.h"
#include "builder/rules/natural_cover.h"

namespace farfield::builder {

/// Gives each species the spacing and slopes that it does not state, and automatic ones all of their placement.
/// Starter species that would find no ground of their altitude are removed. The models must be built.
void ruleSpecies(std::vector<SpeciesRecipe>& recipes, const Land& land, const LandCover& cover);

/// The same for one that only edits place.
void ruleSpare(SpeciesRecipe& recipe);

/// The default species, until the terrain tells the biome: those of a mild one.
std::vector<SpeciesRecipe> starterSpecies();

/// Puts those first, unless a recipe replaces them, and leaves the added species that state no place to the rules.
void addStarterSpecies(std::vector<SpeciesRecipe>& recipes);

/// Exchanges the default species, if there are any, for those of the land's biome.
Status suitStarterSpecies(std::vector<SpeciesRecipe>& recipes, const Land& land, const LandCover& cover,
                          StarterSet& starter);

}  // namespace farfield::builder
