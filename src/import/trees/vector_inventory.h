#pragma once

#include "import/trees/row_reader.h"

namespace farfield::import {

/// Reads a file, folder or zip of a vector format or a spreadsheet. False if it is of none.
Result<bool> readVectorInventory(const std::filesystem::path& path, const InventoryOptions& options, RowReader& reader);

}  // namespace farfield::import
