#pragma once

#include "builder/recipe.h"
#include "editor/list/fields.h"

/// Spares are the materials and species that a world holds for its edits alone.
namespace farfield::builder {

struct Spares {
  std::vector<LayerRecipe> materials;
  std::vector<SpeciesRecipe> species;
};

/// Takes the tables that say `placed = false` out of a recipe, so that the defaults do not count them.
Spares takeSpares(Recipe& recipe);

/// Gives a recipe its spare species back, but for starter members that it would have anyway; those stay in `spares`.
void returnSpecies(Spares& spares, Recipe& recipe);

/// Once the default rules have been applied: adds the rest, and the starter members that it lacks and edits or rules
/// name.
Status addSpares(Spares spares, std::span<const edits::Edit> edits, StarterSet& starter, Recipe& recipe);

}  // namespace farfield::builder
