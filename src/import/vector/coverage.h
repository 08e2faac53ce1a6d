#pragma once

#include <memory>

#include "import/raster/grid.h"
#include "import/vector/shape.h"

namespace farfield::import {

/// Ground that shapes cover.
struct Covered {
  /// Sound ones.
  std::vector<Polygon> polygons;
  /// All within so many metres of a line, which may be one point.
  std::vector<std::pair<Line, double>> strokes;
};

/// The share of the ground around each sample that is covered, in sixteenths. The first sample lies at `origin`.
Grid coverageOf(std::shared_ptr<const Covered> covered, ivec2 samples, dvec2 origin, dvec2 spacing);

}  // namespace farfield::import
