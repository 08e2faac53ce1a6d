#pragma once

#include "builder/recipe.h"
#include "cli/shell/command.h"
#include "cli/shell/model_arguments.h"

namespace farfield::cli {

/// The arguments that make up a recipe, or add to that of a world.toml.
struct RecipeArguments {
  std::vector<std::string> inputs, trees, materials, maps, tracks;
  std::optional<double> treeHeight, detail;
  std::string edits;
  bool noTrees = false, noEdits = false, noLakes = false, noStreams = false;
  ModelArguments treeReading;
  std::string biome, landCover;
  import::ElevationOptions elevation;

  void declare(Command command);
  [[nodiscard]] Result<builder::Recipe> read(const Progress& progress = {}) const;
};

}  // namespace farfield::cli
