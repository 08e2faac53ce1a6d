#include "builder/rules/default_rules.h"

#include <algorithm>

#include "builder/cover.h"
#include "builder/rules/layer_rules.h"
#include "builder/rules/sea.h"
#include "builder/rules/species_rules.h"
#include "builder/rules/world_cover.h"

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

void reportBiome(const Land& land, const BiomeRecipe& stated, bool wooded, bool bare, const Progress& progress) {
  const char* source = stated.stated() ? "as stated"
                       : land.place    ? "from the world's place and heights"
                                       : "since the world has no place on Earth";
  progress.note(concat("Biome: ", nameOfBiome(land.biome), ", ", source, ".",
                       stated.stated() ? "" : " Choose another with --biome or `biome`."));
  const bool hasLine = land.isAlpine() && land.treeLine > land.low && land.biome != Biome::Polar;
  if (wooded && hasLine && !stated.treeLine)
    progress.assume(concat("a tree line at ", std::lround(land.treeLine), " m (tree_line in world.toml)"),
                    {"tree_line"});
  if (bare && land.hasSnow() && !stated.snowLine)
    progress.assume(concat("a snow line at ", std::lround(land.snowLine), " m (snow_line in world.toml)"),
                    {"snow_line"});
}

/// `bare` is for a recipe whose materials only add to the starter ones.
void ruleMaterials(Recipe& recipe, const Land& land, const LandCover& cover, bool wooded, bool bare,
                   const Progress& progress) {
  if (!bare) return ruleLayers(recipe.materials, land);
  const std::vector<LayerRecipe> added = std::exchange(recipe.materials, starterLayers(land, cover, wooded));
  addShoresAndPaving(recipe.materials, recipe.climate.waterLevel);
  for (const LayerRecipe& layer : added) addToLayers(recipe.materials, layer, land, progress);
}

}  // namespace

Status applyDefaultRules(Recipe& recipe, StarterSet& starter, world::Manifest& manifest, world::Surface& surface,
                         SiteWriter& site, const Progress& progress) {
  FF_CHECK(assumeSea(recipe, surface, site, progress));
  const auto hasSpecies = [&](Placement placement) {
    return std::ranges::count(recipe.species, placement, &SpeciesRecipe::placement) > 0;
  };
  const Land land(surface.terrain(), recipe.biome, hasSpecies(Placement::Automatic));
  const bool wooded = hasSpecies(Placement::Automatic) || hasSpecies(Placement::Niche);
  const bool bare = std::ranges::all_of(recipe.materials, &LayerRecipe::add);
  manifest.biome = nameOfBiome(land.biome);
  if (wooded || bare) reportBiome(land, recipe.biome, wooded, bare, progress);

  LandCover cover = wooded || bare ? naturalCover(surface, land, recipe.clearing) : LandCover();
  if (const std::filesystem::path& map = recipe.biome.landCover; !map.empty() && (wooded || bare)) {
    FF_TRY(cover, mappedCover(map, cover, land, surface.terrain(), progress));
    if (isNamedAsWorldCover(map)) addCredit(manifest, worldCoverCredit());
  } else if (!map.empty()) {
    progress.note(
        "land_cover places the default materials and species, and this world has replaced both. Give its own `add = "
        "true`, or masks.");
  }
  assumeWorldCoverClasses(recipe, progress);
  ruleMaterials(recipe, land, cover, wooded, bare, progress);
  FF_CHECK(suitStarterSpecies(recipe.species, land, cover, starter));
  ruleSpecies(recipe.species, land, cover);
  return {};
}

}  // namespace farfield::builder
