#pragma once

#include <istream>

#include "import/trees/columns.h"

namespace farfield::import {

/// A FeatureCollection of Points and MultiPoints, read one feature at a time.
Status readGeoJsonInventory(std::istream& file, RowBatches& rows);

}  // namespace farfield::import
