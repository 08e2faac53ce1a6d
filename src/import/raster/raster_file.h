#pragma once

#include <optional>

#include "core/progress.h"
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

  /// Roughly, in metres.
  [[nodiscard]] double cellSize() const;
  /// Whether the coordinates of a raster of this size could be longitude and latitude.
  [[nodiscard]] bool fitsDegrees(ivec2 size) const;
  /// For a file that names no system.
  Status assignCrs(const std::string& text);
};

struct RasterFile {
  Picture picture;
  std::optional<Placement> placement;
  /// A stored value means `offset + scale * value`.
  double scale = 1, offset = 0;
  /// Metres per unit of height, where the file says.
  std::optional<double> heightUnit;
  /// The file says that its values are depths, and grow downwards.
  bool downwards = false;
  /// The file says that its values are percentages.
  bool inPercent = false;
  bool hasPalette = false;
  /// With its sidecars and the files that it joins.
  std::vector<std::string> files;
};

struct RasterRequest {
  Palette palette = Palette::Expand;
  /// A number from 1, or a band's description. Empty leaves the choice to what the file says of its bands.
  std::string band;
  bool heights = false;
};

/// `name` comes from `rasterNames`.
Result<RasterFile> openRasterFile(const std::string& name, const RasterRequest& request, const Progress& progress = {});

/// Of the files' contents and of their names, which can say where a tile lies, but not of their folders.
Result<uint64_t> hashFiles(std::span<const std::string> files, uint64_t seed);

}  // namespace farfield::import
