#pragma once

#include "builder/recipe.h"
#include "world/surface.h"

namespace farfield::builder {

/// Fills in what a recipe leaves unsaid: the water, the biome's materials and species, and the rules of all. The
/// species' models must be built. The manifest gets the biome's name.
Status applyDefaultRules(Recipe& recipe, StarterSet& starter, world::Manifest& manifest, world::Surface& surface,
                         SiteWriter& site, const Progress& progress);

}  // namespace farfield::builder
