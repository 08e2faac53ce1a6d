#pragma once

#include "builder/site_writer.h"
#include "builder/terrain/terrain_recipe.h"
#include "farfield/edits.h"
#include "stream/native/site_folder.h"

namespace farfield::builder {

/// The lakes and streams that a world's elevation implies, as features.
struct FoundWater {
  std::vector<farfield::edits::Edit> edits;
  /// A hash of those.
  uint64_t key = 0;
};

/// Of a world that has its sea, as far as the recipe allows. It says what it has found as assumptions.
Result<FoundWater> findWater(const TerrainRecipe& recipe, stream::SiteFolder& covered, SiteWriter& site,
                             const Progress& progress);

/// As against a level patch.
inline bool isPool(const farfield::edits::Lake& found) { return found.id.starts_with("found pool"); }

/// Tells, from any thread, whether a place is in the water or on its banks.
std::function<bool(dvec2)> wetPlacesOf(const FoundWater& water);

}  // namespace farfield::builder
