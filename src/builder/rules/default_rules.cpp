#include "builder/rules/default_rules.h"

#include <algorithm>

#include "builder/rules/layer_rules.h"
#include "builder/rules/sea.h"
#include "builder/rules/species_rules.h"

namespace farfield::builder {
namespace {

/// Elevation models of the Earth hold exactly zero over the sea, and voids that were taken for sea are zero too.
Status assumeSea(Recipe& recipe, world::Surface& surface, SiteWriter& site, const Progress& progress) {
  const world::Terrain& terrain = surface.terrain();
  const bool zeroIsSeaLevel =
      terrain.georeference || (terrain.sourceCentre && terrain.voids > 0) || recipe.terrain.elevation.voids == "sea";
  const std::optional<float> stated = recipe.climate.waterLevel;
  if (stated ? recipe.climate.floodHollows : !zeroIsSeaLevel) return {};
  FF_TRY(const std::optional<Sea> sea, findSea({stated, zeroIsSeaLevel}, surface, site));
  if (!sea) return {};
  recipe.climate.waterLevel = stated.value_or(kSeaLevel);
  if (!recipe.climate.floodHollows) recipe.dryLand = sea->dryLand;
  // On a finer grid the stairs do not show, and the edge of a quay is worth keeping.
  constexpr double kCoarseGrid = 10;
  recipe.smoothCoast = sea->isFlat && world::widestSpacing(terrain.heights) > kCoarseGrid;
  if (stated && recipe.dryLand) {
    progress.assume("hollows that the sea cannot reach are dry (flood_hollows = true in [climate] fills them)",
                    {"climate.flood_hollows"});
  }
  if (stated) return {};
  progress.assume(
      concat("the ground at exactly 0 m is sea", recipe.dryLand ? ", and low land behind its shore is dry" : "",
             ". Set water_level in world.toml to change that."),
      {"climate.water_level"});
  return {};
}

/// The starter scree, with stones a quarter of the size.
MaterialRecipe shingle() {
  MaterialRecipe material = materialFrom("starter:scree");
  material.name = "shingle";
  material.tileSize = material.tileWidth() / 4;
  material.relief /= 4;
  material.coverDensity = 0.4f;
  material.shore = true;
  return material;
}

}  // namespace

Status applyDefaultRules(Recipe& recipe, world::Surface& surface, SiteWriter& site, const Progress& progress) {
  FF_CHECK(assumeSea(recipe, surface, site, progress));
  const Land land(surface.terrain(), recipe.biome);
  const bool wooded = std::ranges::any_of(recipe.species, [](const SpeciesRecipe& species) {
    return species.placement == Placement::Automatic || species.placement == Placement::Niche;
  });
  if (wooded && land.isAlpine())
    progress.assume(concat("a tree line at ", std::lround(land.treeLine), " m"), {"species"});

  const bool bare = recipe.materials.empty();
  const LandCover cover = wooded || bare ? naturalCover(surface, land, recipe.clearing) : LandCover();
  if (bare) recipe.materials = starterLayers(land, cover, wooded);
  ruleLayers(recipe.materials, land);
  if (bare) {
    recipe.materials.push_back({.material = shingle(), .placed = false});
    // Water that is this high is a mountain lake, whose shore is stony.
    constexpr float kHighestSea = 100;
    if (recipe.climate.waterLevel.value_or(kHighestSea) < kHighestSea) {
      recipe.materials.push_back({.material = materialFrom("starter:sand"), .placed = false});
      recipe.materials.back().material.shore = true;
    }
    recipe.materials.push_back({.material = materialFrom("starter:cobblestone"), .placed = false});
  }
  ruleSpecies(recipe.species, land, cover.woods);
  return {};
}

}  // namespace farfield::builder
