#pragma once

#include <memory>
#include <span>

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

Result<Dataset> openRaster(const std::string& name);

/// The bytes must outlive the result.
Result<Dataset> openRaster(std::span<const uint8_t> file);

}  // namespace farfield::import
