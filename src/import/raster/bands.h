#pragma once

#include "import/raster/stored_raster.h"

namespace farfield::import {

/// Bands are numbered from 1.
inline const Band& bandOf(const StoredRaster& raster, int number) { return raster.bands[size_t(number) - 1]; }

/// The numbers of the red, green and blue bands, or of the grey one, by the roles or names that the file gives them.
std::vector<int> colorBands(const StoredRaster& raster);

struct BandChoice {
  std::vector<int> numbers;
  /// Says which was taken, where there were others.
  std::string assumption;
};

/// The band that is named for heights; else a picture's colours, which may encode them; else the first.
BandChoice heightBands(const StoredRaster& raster);

/// `band` is a number from 1, or a band's description.
Result<BandChoice> bandNamed(const StoredRaster& raster, const std::string& band);

}  // namespace farfield::import
