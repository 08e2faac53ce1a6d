#pragma once

#include <istream>

#include "import/trees/columns.h"

namespace farfield::import {

/// Finds the header and the separator itself. The stream must be able to seek.
Status readCsvInventory(std::istream& file, RowBatches& rows);

}  // namespace farfield::import
