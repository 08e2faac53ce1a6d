#pragma once

#include "import/native/gdal.h"

namespace farfield::import {

/// Whether a file starts as netCDF does, in its classic formats or as HDF5.
bool isNetcdf(std::string_view start);

/// A grid that follows the CF conventions, with a band for each variable on it. Of further dimensions, such as time,
/// the first step is taken. GDAL's own driver is a plug-in that is not built for every release of GDAL.
Result<Dataset> openNetcdf(const std::string& name);

}  // namespace farfield::import
