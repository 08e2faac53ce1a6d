#pragma once

#include "builder/recipe.h"

namespace farfield::builder {

/// An eroded mountain landscape with lakes, a river and its fall, the starter set, a cobbled road to start on and a
/// guided flight.
Recipe demoRecipe(const Progress& progress = {});

}  // namespace farfield::builder
