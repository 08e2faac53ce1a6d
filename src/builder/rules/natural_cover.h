#pragma once

#include "builder/rules/land.h"
#include "builder/terrain/terrain_recipe.h"
#include "world/surface.h"

namespace farfield::builder {

/// The masks that the default rules go by.
struct LandCover {
  /// Up to a ragged tree line, with meadows on valley floors and sunny slopes, and tracks cut by avalanches.
  MaskRecipe woods;
  /// Below the summits, and in gullies.
  MaskRecipe scree;
  /// Lower in hollows and on shaded slopes than on sunny ridges.
  MaskRecipe snow;
  /// On the floors of valleys, to well below the snow.
  MaskRecipe ice;
  /// Patches of earth in dry grass, or of sand on a desert's level ground.
  MaskRecipe bare;
};

/// Masks that follow the shape of the ground. The optional `clearing` is subtracted from the woods. The surface's tiles
/// must outlive the result.
LandCover naturalCover(world::Surface& surface, const Land& land, const Field& clearing);

}  // namespace farfield::builder
