#pragma once

#include "builder/site_writer.h"
#include "builder/terrain/terrain_recipe.h"
#include "world/surface.h"

namespace farfield::builder {

/// Just over the sea's ground, which elevation models hold at exactly zero.
constexpr float kSeaLevel = 0.3f;

struct Sea {
  /// For Climate::dryMask. Absent unless a stretch of land lies below the sea and is shut off from it.
  Field dryLand;
  /// The elevation gives it as a dead level at zero.
  bool isFlat = false;
};

/// What is known of the sea beforehand.
struct SeaClues {
  /// As the user has stated it.
  std::optional<float> level;
  /// Wide stretches at exactly zero are open water.
  bool zeroIsSea = false;
};

/// Nothing if the world has none. The surface's tiles must outlive the result.
Result<std::optional<Sea>> findSea(const SeaClues& clues, world::Surface& surface, SiteWriter& site);

}  // namespace farfield::builder
