#pragma once

#include "build/recipe.h"
#include "world/surface.h"

/// What a world gets where its recipe says nothing.
namespace farfield::build {

/// Gives a recipe without materials, or without species, those of the starter set.
void addStarterSet(Recipe& recipe);

/// Fills in the water, and the rules of materials and species. The species' models must be built.
void applyDefaultRules(Recipe& recipe, world::Surface& surface, const Progress& progress);

}  // namespace farfield::build
