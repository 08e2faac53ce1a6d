#include "build/rules/default_rules.h"

#include <algorithm>

#include "build/rules/layer_rules.h"
#include "build/rules/species_rules.h"

namespace farfield::build {
namespace {

/// Elevation models of the Earth hold exactly zero over the sea.
bool hasSea(world::Surface& surface, const Land& land) {
  if (!surface.terrain().georeference || land.low > 0 || land.high < 10) return false;
  constexpr int kSide = 24;
  const Region extent = surface.terrain().heights.extent();
  int atZero = 0;
  for (int i = 0; i < kSide * kSide; ++i) {
    const dvec2 position = extent.low + extent.size() * (dvec2(ivec2(i % kSide, i / kSide)) + 0.5) / double(kSide);
    const auto ground = surface.at(position, extent.size().x / 256);
    atZero += ground && std::abs(ground->height) < 0.02;
  }
  return atZero > kSide * kSide / 40;
}

}  // namespace

void applyDefaultRules(Recipe& recipe, world::Surface& surface, const Progress& progress) {
  const Land land(surface.terrain());
  if (!recipe.climate.waterLevel && hasSea(surface, land)) {
    recipe.climate.waterLevel = 0.3f;
    progress.note("Assumed: the ground at exactly 0 m is sea. Set water_level in world.toml to change that.");
  }
  const bool wooded = std::ranges::any_of(
      recipe.species, [](const SpeciesRecipe& species) { return species.placement != Placement::Stated; });
  if (wooded && land.isAlpine()) progress.note(concat("Assumed: a tree line at ", std::lround(land.treeLine), " m"));

  const bool bare = recipe.materials.empty();
  const LandCover cover = wooded || bare ? naturalCover(surface, land, recipe.clearing) : LandCover();
  if (bare) recipe.materials = starterLayers(land, cover, wooded);
  ruleLayers(recipe.materials, land);
  recipe.materials.insert(recipe.materials.end(), recipe.paths.begin(), recipe.paths.end());
  ruleSpecies(recipe.species, land, cover.woods);
}

}  // namespace farfield::build
