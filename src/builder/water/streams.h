#pragma once

#include "builder/water/still_water.h"

namespace farfield::builder {

/// A river for each reach between confluences, without ids, in an order in which each can be laid. They fill the pools
/// that they pass through, and lower those to where they arrive.
std::vector<farfield::edits::River> findStreams(const CellGrid& grid, const Drainage& drainage, StillWater& still,
                                                const world::Surface& surface, double seaLevel);

}  // namespace farfield::builder
