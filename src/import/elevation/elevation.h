#pragma once

#include "import/elevation/layout.h"
#include "import/elevation/options.h"

namespace farfield::import {

/// Heights ready to be cut into tiles.
struct Elevation {
  /// In metres and without voids, on the layout's grid.
  Grid heights;
  Layout layout;
  /// `offset` plus multiples of `step` lose nothing that the source holds, or under a centimetre.
  double step = 1, offset = 0;
  /// See FilledGrid.
  std::function<uint64_t()> voids;
  /// Of the files' contents and the options.
  uint64_t hash = 0;
};

/// Notes tell what was understood and what was assumed.
Result<Elevation> openElevation(std::span<const std::filesystem::path> paths, const ElevationOptions& options,
                                const Progress& progress);

/// A step for heights that are not whole multiples of anything: too small to see in heights or in slopes.
double fineStep(dvec2 spacing);

}  // namespace farfield::import
