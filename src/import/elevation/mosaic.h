#pragma once

#include "import/elevation/height_file.h"

namespace farfield::import {

/// One file, or georeferenced tiles joined on the grid of the finest. Where they overlap, the later one counts.
Result<SourceHeights> openMosaic(std::span<const std::filesystem::path> paths, const ElevationOptions& options,
                                 const Progress& progress);

}  // namespace farfield::import
