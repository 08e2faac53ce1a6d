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
};

/// Nothing if the world has none. The surface's tiles must outlive the result.
Result<std::optional<Sea>> findSea(world::Surface& surface, SiteWriter& site);

}  // namespace farfield::builder
