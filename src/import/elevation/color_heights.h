#pragma once

#include "core/progress.h"
#include "import/raster/raster_file.h"

namespace farfield::import {

/// Leaves the file with one channel: its grey, or the heights that its colours encode. Transparent pixels become
/// voids. Without an `encoding`, the colours tell which it is.
Status reduceToHeights(RasterFile& file, std::string encoding, const Progress& progress);

}  // namespace farfield::import
