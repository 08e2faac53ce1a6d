#include "builder/recipe.h"

#include "builder/base_site.h"
#include "builder/demo/demo.h"
#include "builder/demo/generated_land.h"
#include "builder/features/vector_features.h"
#include "import/toml/toml_reader.h"

namespace farfield::builder {
namespace {

/// The first rule that fits a key applies.
std::vector<import::KeyRule> recipeRules() {
  return {
      {.key = "terrain", .required = true, .unless = "site"},
      {.key = "materials.source"},
      {.key = "terrain.source", .required = true, .unless = "generate"},
      {.key = "source", .required = true},
      {.key = "species.model", .required = true},
      {.key = "eye", .low = -1e7, .high = 1e7, .required = true},
      {.key = "at", .low = -1e7, .high = 1e7, .required = true},
      {.key = "altitude", .low = -1e6, .high = 1e6, .ascending = true},
      {.key = "slope", .low = 0, .high = 90, .ascending = true},
      {.key = "channel", .choices = {"red", "green", "blue", "alpha"}},
      {.key = "band", .low = 1, .orNumbers = 1},
      {.key = "biome", .choices = {kBiomeNames.begin(), kBiomeNames.end()}},
      {.key = "snow_line", .low = -1000, .high = 10000},
      {.key = "mask.width", .low = 0.1, .high = 1e5},
      {.key = "mask.buffer", .low = 0, .high = 1e5},
      {.key = "eye.lon", .low = -360, .high = 360, .required = true},
      {.key = "eye.lat", .low = -90, .high = 90, .required = true},
      {.key = "at.lon", .low = -360, .high = 360, .required = true},
      {.key = "at.lat", .low = -90, .high = 90, .required = true},
      {.key = "above", .low = -1e7, .high = 1e7},

      {.key = "terrain.spacing", .low = 0.001, .high = 1e5},
      {.key = "terrain.height_range", .low = -1e5, .high = 1e5, .ascending = true},
      {.key = "terrain.encoding", .choices = {"terrain-rgb", "terrarium", "gsi"}, .orNumbers = 4},
      {.key = "terrain.nodata", .low = -1e308, .high = 1e308},
      {.key = "terrain.voids", .choices = {"sea", "ground"}},
      {.key = "terrain.raw_size", .low = 2},
      {.key = "terrain.raw_type", .choices = {"uint8", "uint16", "int16", "uint32", "int32", "float32"}},
      {.key = "terrain.byte_order", .choices = {"little", "big"}},
      {.key = "terrain.detail", .low = 0, .high = 4},
      {.key = "terrain.generate", .choices = {"island", "valley", "hills", "plain", "demo"}},
      {.key = "terrain.size", .low = 256, .high = 65536},
      {.key = "terrain.seed", .low = 0, .high = UINT32_MAX},

      {.key = "materials.tile_size", .low = 0.01, .high = 10000},
      {.key = "materials.relief", .low = 0, .high = 100},
      {.key = "materials.normals", .choices = {"gl", "dx"}},
      {.key = "materials.resolution", .low = world::kMinGroundMapSize, .high = world::kMaxGroundMapSize},
      {.key = "materials.cover", .choices = {"none", "grass", "stones"}},
      {.key = "materials.cover_density", .low = 0, .high = 1},
      {.key = "materials.variation", .low = 0, .high = 4},
      {.key = "materials.border", .low = 0, .high = 4},

      {.key = "species.height", .low = 0.01, .high = 1000},
      {.key = "species.up", .choices = {"y", "z"}},
      {.key = "species.sink", .low = 0, .high = 0.9},
      {.key = "species.translucency", .low = 0, .high = 1},
      {.key = "species.spacing", .low = 0.25, .high = 10000},
      {.key = "density", .low = 0, .high = 1},
      {.key = "tree_line", .low = 0, .high = 10000},
      {.key = "species.clumping", .low = 0, .high = 1},
      {.key = "species.clump_size", .low = 1, .high = 1e5},
      {.key = "species.scale", .low = 0.01, .high = 100, .ascending = true},
      {.key = "species.tint_variation", .low = 0, .high = 0.75},
      {.key = "species.autumn", .choices = {world::kAutumnNames.begin(), world::kAutumnNames.end()}},
      {.key = "climate.season", .choices = {world::kSeasonNames.begin(), world::kSeasonNames.end()}},
      {.key = "species.sway", .low = 0, .high = 0.5},
      {.key = "columns.height_unit", .choices = {"m", "dm", "cm", "ft", "in"}},
      {.key = "impostor.layout", .choices = {world::kAtlasLayoutNames.begin(), world::kAtlasLayoutNames.end()}},
      {.key = "impostor.tile_size", .low = world::kMinTilePixels, .high = world::kMaxAtlasPixels},

      {.key = "features.type", .required = true, .choices = featureTypes()},

      {.key = "props.model", .required = true},
      {.key = "props.height", .low = 0.01, .high = 1000},
      {.key = "props.up", .choices = {"y", "z"}},
      {.key = "spin.node", .required = true},
      {.key = "spin.axis", .choices = {"x", "y", "z"}},
      {.key = "spin.seconds", .low = -1e5, .high = 1e5},

      {.key = "climate.sun_elevation", .low = -90, .high = 90},
      {.key = "climate.haze", .low = 0},
      {.key = "climate.clouds", .low = 0, .high = 1},
      {.key = "climate.mist", .low = 0, .high = 1},
      {.key = "climate.water_level", .low = -1e5, .high = 1e5},
  };
}

Status checkLand(const TerrainRecipe& terrain) {
  if (terrain.land.form.empty()) {
    if (!terrain.land.size && !terrain.land.seed) return {};
    return fail(
        "terrain.size and terrain.seed are for land that `generate` makes. A source's size is set with `spacing`.");
  }
  const bool readsFiles = world::encodeRecord(terrain.elevation) != world::encodeRecord(import::ElevationOptions());
  if (!terrain.sources.empty() || readsFiles) {
    return fail(
        "terrain.generate makes land without a file. Remove it, or remove source and the keys that say how to read "
        "that.");
  }
  if (terrain.land.form == "demo" && (terrain.land.size || terrain.land.seed)) {
    return fail("the demo has one size and no seed. Remove those keys, or generate a valley.");
  }
  return {};
}

}  // namespace

Result<Recipe> readRecipe(const std::filesystem::path& file, import::Reach reach, const Progress& progress) {
  FF_TRY(Recipe recipe, import::readToml<Recipe>(file, recipeRules(), reach));
  if (const Status fits = checkLand(recipe.terrain); !fits) return fits.error().in(file.string());
  if (!recipe.terrain.land.form.empty()) {
    // The land brings its own sky, water and views, and the file's keys go over those.
    const bool ownStart = recipe.start.has_value();
    const LandRecipe land = recipe.terrain.land;
    FF_TRY(recipe, import::readToml(file, recipeRules(), reach,
                                    land.form == "demo" ? demoRecipe(progress) : generatedLand(land, progress)));
    recipe.startsOnFoot = recipe.startsOnFoot && !ownStart;
  }
  if (!recipe.site.empty()) {
    FF_TRY(Recipe base, recipeOfSite(recipe.site));
    FF_TRY(recipe, import::readToml(file, recipeRules(), reach, std::move(base)));
  }
  FF_CHECK(prepareFeatures(recipe, file));
  const auto label = [](const std::string& name, std::string& table, RuleRecipe& rule) {
    table = name;
    if (!rule.mask) return;
    rule.mask->table = name;
    for (MaskRecipe& other : rule.mask->others) other.table = name;
  };
  for (size_t i = 0; LayerRecipe& layer : recipe.materials)
    label(concat("materials.", i++), layer.material.table, layer.rule);
  for (size_t i = 0; SpeciesRecipe& species : recipe.species)
    label(concat("species.", i++), species.table, species.rule);
  return recipe;
}

}  // namespace farfield::builder
