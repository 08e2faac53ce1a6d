#include "build/material/material.h"

namespace farfield::build {

Result<BuiltMaterial> buildMaterial(const MaterialRecipe& recipe, SiteWriter& /*site*/, const Progress& /*progress*/) {
  return BuiltMaterial{.layer = {.name = recipe.name, .tileSize = vec2(recipe.tileSize), .relief = recipe.relief}};
}

}  // namespace farfield::build
