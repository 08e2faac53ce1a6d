#pragma once

#include "builder/site_writer.h"
#include "builder/terrain/terrain_recipe.h"
#include "import/raster/overlay.h"

namespace farfield::builder {

/// Finds what is wrong with a mask's file that needs no terrain to tell.
Status checkMask(const MaskRecipe& mask);

struct MaskValues {
  import::Overlay overlay;
  /// From 0 to 1 in the overlay's own pixels, before any inversion.
  import::Grid shares;
};

/// Notes tell how the values were read, and when they match nothing in the world.
Result<MaskValues> openMask(const MaskRecipe& mask, const world::Terrain& terrain, SiteWriter& site,
                            const Progress& progress);

}  // namespace farfield::builder
