#pragma once

#include "builder/rules/land.h"
#include "builder/terrain/terrain_recipe.h"
#include "world/surface.h"

namespace farfield::builder {

/// The masks that the default rules go by. One that is absent would hold nowhere.
struct LandCover {
  /// Up to a ragged tree line, with meadows on valley floors and sunny slopes, and tracks cut by avalanches.
  std::optional<MaskRecipe> woods;
  /// Below the summits, and in gullies.
  std::optional<MaskRecipe> scree;
  /// Lower in hollows and on shaded slopes than on sunny ridges.
  std::optional<MaskRecipe> snow;
  /// On the floors of valleys, to well below the snow.
  std::optional<MaskRecipe> ice;
  /// Patches of earth in dry grass, or of sand on a desert's level ground.
  std::optional<MaskRecipe> bare;
  /// Only a map of the land's cover has these.
  std::optional<MaskRecipe> scrub, crops, built, moss;
  /// Where plants and rocks may stand outside the woods. Without it, they may anywhere.
  std::optional<MaskRecipe> open;
  /// A map shows woods, so they need no tree line.
  bool hasMappedWoods = false;
};

/// Masks that follow the shape of the ground. The optional `clearing` is subtracted from the woods. The surface's tiles
/// must outlive the result.
LandCover naturalCover(world::Surface& surface, const Land& land, const Field& clearing);

}  // namespace farfield::builder
