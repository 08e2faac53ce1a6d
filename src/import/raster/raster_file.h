#pragma once

#include <optional>

#include "import/raster/picture.h"
#include "import/raster/projection.h"

namespace farfield::import {

/// Where a raster lies on a map.
struct Placement {
  /// Whole sample coordinates are the centres of pixels.
  Affine mapFromSample{1};
  /// Empty when the file names none.
  std::string crs, crsName;
  /// Zero when the coordinates are angles.
  double metresPerUnit = 1;
};

struct RasterFile {
  Picture picture;
  std::optional<Placement> placement;
  /// A stored value means `offset + scale * value`.
  double scale = 1, offset = 0;
  /// Metres per unit of height, where the file says.
  std::optional<double> heightUnit;
  /// With its sidecars, as GDAL names them.
  std::vector<std::string> files;
};

/// `name` comes from `rasterNames`.
Result<RasterFile> openRasterFile(const std::string& name, Palette palette);

/// Of the files' contents.
Result<uint64_t> hashFiles(std::span<const std::string> files, uint64_t seed);

}  // namespace farfield::import
