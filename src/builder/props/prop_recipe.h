#pragma once

#include <filesystem>

#include "import/model/model_options.h"
#include "import/trees/inventory_options.h"

namespace farfield::builder {

/// One [[props]] table.
struct PropRecipe {
  std::filesystem::path model;
  std::string name;
  /// In metres. Without it, the model's units are metres.
  std::optional<float> height;
  import::ModelOptions reading{.prop = true};

  /// A list that places it; see SpeciesRecipe for these four.
  std::filesystem::path points;
  std::string crs;
  import::InventoryOptions listing;
  std::vector<std::string> codes;
  /// Makes the ground level under those of the list.
  bool level = false;
  /// It has no table of its own, and is kept only if a published feature names it.
  bool implied = false;

  void fields(auto&& field) {
    field("model", model);
    field("name", name);
    field("height", height);
    field("up", reading.up);
    field("vertex_colors", reading.vertexColors);
    field("spin", reading.spins);
    field("points", points);
    field("crs", crs);
    field("layer", listing.layer);
    field("columns", listing.columns);
    field("codes", codes);
    field("level", level);
  }
};

}  // namespace farfield::builder
