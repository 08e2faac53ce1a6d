#pragma once

#include "builder/recipe.h"
#include "stream/native/site_folder.h"

namespace farfield::builder {

struct VectorFeatures {
  std::vector<edits::Edit> edits;
  /// Some came from OpenStreetMap, whose credit is due.
  bool fromOpenStreetMap = false;
};

/// Those of the recipe's [[features]] and tracks, on a site that has its terrain. Each table gets its `sample`.
Result<VectorFeatures> featuresOfVectors(Recipe& recipe, stream::SiteFolder& bare, const Progress& progress);

/// Once the world has its members: a wrong name in world.toml is an error, where one in a file only loses its feature.
Status checkConstants(std::span<const FeatureRecipe> tables, const world::Manifest& manifest);

/// Checks the [[features]] of a recipe that has been read from `file`, and adds the files of models that they name to
/// its props.
Status prepareFeatures(Recipe& recipe, const std::filesystem::path& file);

}  // namespace farfield::builder
