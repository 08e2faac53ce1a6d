#pragma once

#include <span>

#include "builder/water/found_water.h"

namespace farfield::builder {

/// Leaves out the found water that doubles mapped water, or would flood mapped roads and buildings. A stream that runs
/// into a mapped river joins it. `cell` is the metres between heights.
void giveWayTo(std::span<const edits::Edit> mapped, double cell, FoundWater& water);

}  // namespace farfield::builder
