#pragma once

#include "import/raster/grid.h"
#include "import/raster/projection.h"

namespace farfield::import {

struct Resampling {
  enum class Filter { Nearest, Linear, Cubic };
  enum class Outside { Void, NearestEdge };

  ivec2 size{0};
  /// From the new grid's sample coordinates to the source's.
  PointMap sourceFromSample;
  Filter filter = Filter::Cubic;
  Outside outside = Outside::NearestEdge;
  /// In the unit of the values. The cubic filter tells steps from summits by it; see world::stepCorrection.
  double sourceSpacing = 0;
};

/// Each sample is the mean of a block, leaving out its voids.
Grid averaged(const Grid& source, ivec2 block);

/// A sample that falls on one of the source's keeps its value, and none leaves the range of those around it. A much
/// finer source is averaged first.
Grid resampled(Grid source, const Resampling& how);

/// The box around the image of a grid's outline.
Region boundsOf(ivec2 size, const PointMap& map);

}  // namespace farfield::import
