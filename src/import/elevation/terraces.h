#pragma once

#include "import/raster/grid.h"

namespace farfield::import {

/// Turns the terraces of heights that were rounded to `step` back into slopes. No sample moves by half a step or more.
Grid withoutTerraces(Grid heights, float step);

}  // namespace farfield::import
