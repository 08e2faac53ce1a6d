#pragma once

#include "builder/sources/identify.h"
#include "core/result.h"

namespace farfield::builder {

struct RasterKind {
  std::vector<SourceKind> kinds;
  /// Whether its coordinates or its name would join it to others.
  bool isTile = false;
  /// With its sidecars.
  std::vector<std::filesystem::path> files;
};

/// What a raster file, or an archive of them, is likely to be for.
Result<RasterKind> kindOfRaster(const std::filesystem::path& file);

}  // namespace farfield::builder
