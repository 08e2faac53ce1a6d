#pragma once

#include "builder/recipe.h"

namespace farfield::builder {

/// A world of this land, with the water that belongs to it. The heights are made when they are first asked for.
Recipe generatedLand(const LandRecipe& land, const Progress& progress = {});

}  // namespace farfield::builder
