#pragma once

#include "import/elevation/height_file.h"

namespace farfield::import {

/// Keeps the fewest of the source's rows and columns that cover a box: its west, south, east and north. Those are
/// degrees or, if they cannot be or the source names no system, the source's own coordinates.
Status cropToBounds(SourceHeights& source, glm::dvec4 bounds, const Progress& progress);

}  // namespace farfield::import
