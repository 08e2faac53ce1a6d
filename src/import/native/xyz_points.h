#pragma once

#include "import/native/gdal.h"

namespace farfield::import {

/// Lines of east, north and height, in any order, as the grid that they lie on. GDAL's own reader needs them sorted.
Result<Dataset> openXyzPoints(const std::string& name);

}  // namespace farfield::import
