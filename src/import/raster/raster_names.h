#pragma once

#include <filesystem>
#include <vector>

#include "core/result.h"

namespace farfield::import {

/// The names (packed_files.h) of the rasters that a local file stands for: its own, or those in a folder, .zip or .gz.
Result<std::vector<std::string>> rasterNames(const std::filesystem::path& path);

/// In lower case, and without the dot.
std::string extensionOf(const std::string& name);

/// The likely cause, for a file that no reader knows.
Error unknownRasterFormat(const std::string& name);

}  // namespace farfield::import
