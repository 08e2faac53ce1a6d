#pragma once

#include "builder/recipe.h"

namespace farfield::builder {

/// Refuses unknown names, and masks, drapes and lists that cannot be opened, so that none is found only after the
/// terrain has been built. Materials from Poly Haven are fetched into the cache on the way.
Status checkInputs(const Recipe& recipe, StarterSet& starter, const Progress& progress);

}  // namespace farfield::builder
