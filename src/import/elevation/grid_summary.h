#pragma once

#include "import/raster/grid.h"

namespace farfield::import {

/// What one pass over a grid shows, leaving out its voids.
struct GridSummary {
  float low = INFINITY, high = -INFINITY;
  /// The mean rise from one sample to the next, along the steepest direction.
  double meanRise = 0;
};

Result<GridSummary> summaryOf(const Grid& grid);

/// To three significant digits, for messages.
double roughly(double value);

}  // namespace farfield::import
