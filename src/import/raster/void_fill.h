#pragma once

#include "core/progress.h"
#include "import/raster/grid.h"

namespace farfield::import {

struct FilledGrid {
  Grid grid;
  /// Of the whole source, once any void has been read; zero until then.
  std::function<uint64_t()> voids;
};

Error nothingButVoids();

/// Spans each void with a membrane: the surface meets the rim and has no pit or peak inside. A source without voids is
/// read only once. Reading fails if there is nothing but voids.
FilledGrid fillVoids(Grid source, const Progress& progress);

}  // namespace farfield::import
