#pragma once

#include "core/progress.h"
#include "import/elevation/options.h"
#include "import/raster/raster_file.h"

namespace farfield::import {

/// Heights as a source holds them, before anything is filled or filtered.
struct SourceHeights {
  /// In metres, with NaN for voids.
  Grid metres;
  std::optional<Placement> placement;
  /// Metres between samples, given or assumed, where there is no placement.
  double spacing = 0;
  /// The source can only say `lowest` plus multiples of `quantum`. Zero for floats.
  double quantum = 0, lowest = 0;
  bool eightBit = false;
  /// Of its colours, if they hold the heights.
  std::string encoding;
  std::vector<std::string> files;
};

/// Whether its name makes it a headerless file.
bool isRawFile(const std::string& name);

/// `name` comes from `rasterNames`. In both steps, notes tell each assumption.
Result<RasterFile> openHeightFile(const std::string& name, const ElevationOptions& options, const Progress& progress);
Result<SourceHeights> heightsOf(RasterFile file, const ElevationOptions& options, const Progress& progress);

}  // namespace farfield::import
