#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "core/math.h"
#include "core/result.h"

class GDALDataset;

namespace farfield::import {

using Dataset = std::shared_ptr<GDALDataset>;

/// Call before any use of GDAL or PROJ. It finds their data, silences them, and leaves them only the formats and file
/// systems through which a file cannot reach the network or name other files.
void startGdal();

/// GDAL's last message on this thread.
std::string gdalMessage();

/// The names under which GDAL opens a local file: its own, or those of the rasters in a folder, .zip or .gz.
Result<std::vector<std::string>> rasterNames(const std::filesystem::path& path);

/// The first bytes of the file of such a name, or as many as can be read.
std::string startOfFile(const std::string& name, size_t bytes);

/// The file on the disk that such a name is, or is packed in.
std::filesystem::path fileBehind(std::string_view name);

Result<Dataset> openRaster(const std::string& name);

/// The bytes must outlive the result.
Result<Dataset> openRaster(std::span<const uint8_t> file);

}  // namespace farfield::import
