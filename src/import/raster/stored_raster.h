#pragma once

#include <optional>

#include "import/raster/grid.h"
#include "import/raster/projection.h"

namespace farfield::import {

enum class SampleType { Uint8, Uint16, OtherInteger, Float };

/// One channel of a raster file, and what the file says of it.
struct Band {
  enum class Role { None, Red, Green, Blue, Alpha };

  Grid values;
  SampleType type = SampleType::Float;
  /// Of an integer, without its sign.
  int bits = 0;
  Role role = Role::None;
  std::string description, unit;
  /// The attribute `positive` of the CF conventions.
  std::optional<std::string> positive;
  double scale = 1, offset = 0;
  std::optional<double> nodata;
  /// Zero where the file's own mask, other than an alpha band, says that there is no data. May be absent.
  Grid mask;
  /// From 0 to 255.
  std::vector<vec4> palette;
};

/// A raster file as a decoder finds it. What that means is decided in raster_file.h, alike on all platforms.
struct StoredRaster {
  /// As GDAL calls it, such as "PNG".
  std::string format;
  /// At least one.
  std::vector<Band> bands;
  bool premultiplied = false;
  /// Whole coordinates are the corners of pixels.
  std::optional<Affine> mapFromPixel;
  std::optional<Crs> crs;
  /// With its sidecars and the files that it joins.
  std::vector<std::string> files;
};

// Each platform has its own of these.

/// `name` comes from `rasterNames`.
Result<StoredRaster> openStoredRaster(const std::string& name);
/// Without a place on a map. The bytes must outlive the result.
Result<StoredRaster> openStoredImage(std::span<const uint8_t> file);

}  // namespace farfield::import
