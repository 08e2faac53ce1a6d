#include "builder/input_checks.h"

#include "builder/terrain/mask_values.h"
#include "import/material/poly_haven.h"
#include "import/raster/projection.h"

namespace farfield::builder {
namespace {

Status checkLayerName(const MaterialRecipe& material, StarterSet& starter, const Progress& progress) {
  if (starterName(material.source)) {
    FF_CHECK(starter.layerOf(material));
    return {};
  }
  const auto id = import::polyHavenId(material.source);
  if (!id) return {};
  const auto fetched = downloadMaterial(import::PolyHaven::fromEnvironment(), *id, material.resolution, progress);
  return fetched ? Status() : fetched.error().in(material.source.filename().string());
}

Status checkTreeList(const SpeciesRecipe& species) {
  if (std::error_code error; !std::filesystem::exists(species.points, error)) {
    return fail("there is no such file. Name the list of trees, relative to the world.toml.");
  }
  return species.crs.empty() || species.crs == "world" ? Status() : import::checkCrs(species.crs);
}

}  // namespace

Status checkInputs(const Recipe& recipe, StarterSet& starter, const Progress& progress) {
  if (!recipe.terrain.drape.empty()) FF_CHECK(import::openRasters(recipe.terrain.drape, {}));
  if (!recipe.biome.landCover.empty()) FF_CHECK(import::openRasters(recipe.biome.landCover, {}));
  for (const SpeciesRecipe& species : recipe.species) {
    if (species.points.empty()) {
      if (species.rule.mask) FF_CHECK(checkMask(*species.rule.mask));
    } else if (const Status list = checkTreeList(species); !list) {
      return list.error().in(species.points.string());
    }
  }
  for (const LayerRecipe& layer : recipe.materials) {
    if (layer.rule.mask) FF_CHECK(checkMask(*layer.rule.mask));
    if (!layer.generated) FF_CHECK(checkLayerName(layer.material, starter, progress));
  }
  return {};
}

}  // namespace farfield::builder
