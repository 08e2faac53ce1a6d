#pragma once

#include "builder/recipe.h"
#include "world/surface.h"

namespace farfield::builder {

/// Fills in what a recipe leaves unsaid: the water, the starter materials, and the rules of materials and species.
/// The species' models must be built.
Status applyDefaultRules(Recipe& recipe, world::Surface& surface, SiteWriter& site, const Progress& progress);

}  // namespace farfield::builder
