#pragma once

#include "import/raster/grid.h"

namespace farfield::import {

/// Replaces the spikes and pits of up to three samples across, which clouds and failed matches leave in stereo
/// elevation, with the ground around them. Ridges, cliffs and all other samples keep their values.
Grid withoutSpikes(const Grid& heights, double spacing);

}  // namespace farfield::import
