#pragma once

#include "builder/recipe.h"
#include "builder/rules/natural_cover.h"
#include "builder/rules/world_cover_classes.h"

namespace farfield::builder {

/// What the licence of WorldCover asks for.
world::Credit worldCoverCredit();

/// The cover that a raster of its classes gives, and the `natural` one where it has no data.
Result<LandCover> mappedCover(const std::filesystem::path& file, const LandCover& natural, const Land& land,
                              const world::Terrain& terrain, const Progress& progress);

/// Gives each mask that is named as WorldCover and lists no classes those of its material or species.
void assumeWorldCoverClasses(Recipe& recipe, const Progress& progress);

}  // namespace farfield::builder
