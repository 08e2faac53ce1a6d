#pragma once

#include "builder/impostor/impostor.h"
#include "builder/rule_recipe.h"
#include "import/model/model_options.h"
#include "import/model/stance.h"
#include "import/trees/inventory_options.h"

namespace farfield::builder {

enum class Placement {
  /// It gets what its recipe states.
  Stated,
  /// The default rules choose all of it, by the model's shape.
  Automatic,
  /// They choose it for this member of the starter set, as part of the whole set's mix.
  Niche,
  /// Only edits place it.
  Spare,
};

/// One [[species]] table.
struct SpeciesRecipe {
  std::filesystem::path model;
  /// In place of `model`: a mesh of one level.
  Generated<world::Model> generated;
  import::ModelOptions reading;
  import::Stance stance;
  /// Replaces that of the model's leaves.
  std::optional<float> translucency;
  AtlasRecipe impostor;
  /// One of world::kAutumnNames.
  std::optional<std::string> autumn;

  /// The name and the knobs of placement. The builder fills in the rest.
  world::Species species;
  /// By default, what suits the model's size.
  std::optional<float> spacing;
  RuleRecipe rule;
  Placement placement = Placement::Stated;
  /// False makes it a spare.
  bool placed = true;
  /// It joins the default species, where it would replace them.
  bool add = false;

  /// An inventory that places it instead.
  std::filesystem::path points;
  /// Of the inventory's x and y: an EPSG code, WKT or a PROJ string; or "world" for the columns x and z.
  std::string crs;
  import::InventoryOptions listing;
  /// What the inventory's species column calls it, besides its name. "*" is whatever no other species claims.
  std::vector<std::string> codes;
  /// Where it stands in world.toml, such as "species.0".
  std::string table;

  /// Takes the model, the atlas and the sizes.
  void takeModelOf(const world::Species& built) {
    species.model = built.model;
    species.atlas = built.atlas;
    species.height = built.height;
    species.radius = built.radius;
    species.trunkRadius = built.trunkRadius;
  }

  void fields(auto&& field) {
    field("model", model);
    field("name", species.name);
    field("height", stance.height);
    field("up", reading.up);
    field("vertex_colors", reading.vertexColors);
    field("keep_origin", stance.keepOrigin);
    field("sink", stance.sink);
    field("translucency", translucency);
    field("impostor", impostor);
    field("spacing", spacing);
    rule.fields(field);
    field("density", species.density);
    field("tree_line", species.treeLine);
    field("clumping", species.clumping);
    field("clump_size", species.clumpSize);
    field("clump_seed", species.clumpSeed);
    field("scale", species.scale);
    field("tint_variation", species.tintVariation);
    field("sway", species.sway);
    field("autumn", autumn);
    field("crag", species.crag);
    field("placed", placed);
    field("add", add);
    field("points", points);
    field("crs", crs);
    field("layer", listing.layer);
    field("columns", listing.columns);
    field("codes", codes);
  }
};

}  // namespace farfield::builder
