#pragma once

#include "builder/climate/climate.h"
#include "builder/edits/scenario_recipe.h"
#include "builder/features/feature_recipe.h"
#include "builder/material/material.h"
#include "builder/page/still_picture.h"
#include "builder/props/prop_recipe.h"
#include "builder/rules/biome.h"
#include "builder/species/species_recipe.h"
#include "builder/starter/starter_set.h"
#include "builder/terrain/terrain_recipe.h"
#include "builder/view_recipe.h"
#include "farfield/edits.h"
#include "import/toml/reach.h"

namespace farfield::builder {

/// One [[materials]] table.
struct LayerRecipe {
  MaterialRecipe material;
  RuleRecipe rule;
  /// In place of the material's source.
  Generated<world::SourceMaps> generated;
  /// False keeps it for edits alone.
  bool placed = true;
  /// It joins the default materials, where it would replace them.
  bool add = false;

  void fields(auto&& field) {
    const bool isNew = material.source.empty();
    material.fields([&](const char* name, auto& value) {
      field(name, value);
      // The source is read first, so the other keys replace the defaults that come with it.
      if (isNew && std::string_view(name) == "source") material = materialFrom(material.source);
    });
    rule.fields(field);
    field("placed", placed);
    field("add", add);
  }
};

/// One [[rules]] table: a change to the rule of a material or species that has no table of its own.
struct RuleChange {
  std::string species, material;
  std::optional<vec2> altitude, slope;
  std::optional<float> density, treeLine;

  void fields(auto&& field) {
    field("species", species);
    field("material", material);
    field("altitude", altitude);
    field("slope", slope);
    field("density", density);
    field("tree_line", treeLine);
  }
};

/// A whole world.toml.
struct Recipe {
  std::string title;
  /// False leaves out all species.
  bool trees = true;
  /// In place of `terrain`: a finished site to go on from.
  std::filesystem::path site;
  TerrainRecipe terrain;
  BiomeRecipe biome;
  std::vector<LayerRecipe> materials;
  std::vector<SpeciesRecipe> species;
  std::vector<PropRecipe> props;
  std::vector<RuleChange> rules;
  /// Files of OpenStreetMap.
  std::vector<std::filesystem::path> maps;
  std::vector<FeatureRecipe> features;
  /// Recorded routes, as in GPX files.
  std::vector<std::filesystem::path> tracks;
  /// A file with one edit on each line.
  std::filesystem::path edits;
  ClimateRecipe climate;
  std::optional<ViewRecipe> start;
  std::vector<ViewRecipe> tour;
  std::vector<world::Credit> credits;
  std::vector<ScenarioRecipe> scenarios;

  /// The rest is for worlds that are made in code. Where this is 1 the default rules grow no woods, and where it is -1
  /// they do.
  Field clearing;
  /// See world::Climate::dryMask.
  Field dryLand;
  /// See world::Terrain::smoothCoast.
  bool smoothCoast = false;
  /// They come before those of the file.
  std::vector<farfield::edits::Edit> ownEdits;
  /// Moves `start` up or down, to the eye of a walker on the ground as it is built.
  bool startsOnFoot = false;
  /// In place of `edits`: a file that an editor will apply. The site gets only the models that it names.
  std::filesystem::path liveEdits;
  bool viewer = true;
  StillArtist stillArtist = drawStill;

  void fields(auto&& field) {
    field("title", title);
    field("trees", trees);
    field("site", site);
    field("terrain", terrain);
    biome.fields(field);
    field("materials", materials);
    field("species", species);
    field("props", props);
    field("rules", rules);
    field("map", maps);
    field("features", features);
    field("track", tracks);
    field("edits", edits);
    field("climate", climate);
    field("start", start);
    field("tour", tour);
    field("credits", credits);
    field("scenarios", scenarios);
  }
};

/// An error gives the line, and for a misspelt key the nearest valid one. `progress` is that of making
/// land, which may come only when the recipe is built.
Result<Recipe> readRecipe(const std::filesystem::path& file, import::Reach reach = import::Reach::Anywhere,
                          const Progress& progress = {});

}  // namespace farfield::builder
