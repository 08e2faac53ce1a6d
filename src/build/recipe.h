#pragma once

#include "build/climate/climate.h"
#include "build/material/material.h"
#include "build/species/species_recipe.h"
#include "build/terrain/terrain_recipe.h"

namespace farfield::build {

/// One [[materials]] table.
struct LayerRecipe {
  MaterialRecipe material;
  RuleRecipe rule;
  /// In place of the material's source.
  Generated<world::SourceMaps> generated;

  void fields(auto&& field) {
    material.fields(field);
    rule.fields(field);
  }
};

/// A whole world.toml.
struct Recipe {
  std::string title;
  /// False leaves out all species.
  bool trees = true;
  TerrainRecipe terrain;
  std::vector<LayerRecipe> materials;
  std::vector<SpeciesRecipe> species;
  ClimateRecipe climate;
  std::optional<world::Viewpoint> start;
  std::vector<world::Viewpoint> tour;
  std::vector<world::Credit> credits;

  void fields(auto&& field) {
    field("title", title);
    field("trees", trees);
    field("terrain", terrain);
    field("materials", materials);
    field("species", species);
    field("climate", climate);
    field("start", start);
    field("tour", tour);
    field("credits", credits);
  }
};

/// An error gives the line, and for a misspelt key the nearest valid one.
Result<Recipe> readRecipe(const std::filesystem::path& file);

}  // namespace farfield::build
