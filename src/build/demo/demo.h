#pragma once

#include "build/recipe.h"

namespace farfield::build {

/// An eroded mountain landscape with a lake, the starter set, a cobbled road to start on and a guided flight.
Recipe demoRecipe(const Progress& progress = {});

}  // namespace farfield::build
