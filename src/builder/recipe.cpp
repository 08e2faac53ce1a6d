#include "builder/recipe.h"

#include "import/toml/toml_reader.h"

namespace farfield::builder {
namespace {

/// The first rule that fits a key applies.
std::vector<import::KeyRule> recipeRules() {
  return {
      {.key = "terrain", .required = true},
      {.key = "materials.source"},
      {.key = "source", .required = true},
      {.key = "species.model", .required = true},
      {.key = "eye", .low = -1e7, .high = 1e7, .required = true},
      {.key = "at", .low = -1e7, .high = 1e7, .required = true},
      {.key = "altitude", .low = -1e6, .high = 1e6, .ascending = true},
      {.key = "slope", .low = 0, .high = 90, .ascending = true},
      {.key = "channel", .choices = {"red", "green", "blue", "alpha"}},
      {.key = "band", .low = 1, .orNumbers = 1},

      {.key = "terrain.spacing", .low = 0.001, .high = 1e5},
      {.key = "terrain.height_range", .low = -1e5, .high = 1e5, .ascending = true},
      {.key = "terrain.encoding", .choices = {"terrain-rgb", "terrarium", "gsi"}, .orNumbers = 4},
      {.key = "terrain.nodata", .low = -1e308, .high = 1e308},
      {.key = "terrain.voids", .choices = {"sea", "ground"}},
      {.key = "terrain.raw_size", .low = 2},
      {.key = "terrain.raw_type", .choices = {"uint8", "uint16", "int16", "uint32", "int32", "float32"}},
      {.key = "terrain.byte_order", .choices = {"little", "big"}},
      {.key = "terrain.detail", .low = 0, .high = 4},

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
      {.key = "species.density", .low = 0, .high = 1},
      {.key = "species.tree_line", .low = 0, .high = 10000},
      {.key = "species.clumping", .low = 0, .high = 1},
      {.key = "species.clump_size", .low = 1, .high = 1e5},
      {.key = "species.scale", .low = 0.01, .high = 100, .ascending = true},
      {.key = "species.tint_variation", .low = 0, .high = 0.75},
      {.key = "species.sway", .low = 0, .high = 0.5},
      {.key = "columns.height_unit", .choices = {"m", "dm", "cm", "ft", "in"}},
      {.key = "impostor.layout", .choices = {world::kAtlasLayoutNames.begin(), world::kAtlasLayoutNames.end()}},
      {.key = "impostor.tile_size", .low = world::kMinTilePixels, .high = world::kMaxAtlasPixels},

      {.key = "climate.sun_elevation", .low = -90, .high = 90},
      {.key = "climate.haze", .low = 0},
      {.key = "climate.clouds", .low = 0, .high = 1},
      {.key = "climate.water_level", .low = -1e5, .high = 1e5},
  };
}

}  // namespace

Result<Recipe> readRecipe(const std::filesystem::path& file) { return import::readToml<Recipe>(file, recipeRules()); }

}  // namespace farfield::builder
