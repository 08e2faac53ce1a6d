#pragma once

#include <cstring>
#include <filesystem>
#include <functional>
#include <span>

#include "core/image.h"
#include "import/raster/stored_raster.h"

namespace farfield::import {

/// The channels of a raster file, whatever its format.
struct Picture {
  /// Grey, or red, green and blue, as stored. NaN where the file declares that there is no data.
  std::vector<Grid> colors;
  /// May be absent.
  Grid alpha;
  SampleType type = SampleType::Float;
  /// The value of white and of opaque.
  float white = 1;

  [[nodiscard]] ivec2 size() const { return colors.front().size; }
};

/// In a georeferenced raster, a palette usually only shows the values.
enum class Palette { Expand, KeepIndices, KeepIndicesOfMaps };
enum class Nodata { AsNan, Keep };

/// `colors` are the numbers of one band or of three, in place of those that the file gives these roles.
Result<Picture> pictureOf(const StoredRaster& raster, Palette palette, Nodata nodata, std::vector<int> colors = {});

inline bool isExr(std::span<const uint8_t> start) {
  return start.size() >= 4 && std::memcmp(start.data(), "v/1\x01", 4) == 0;
}
Result<Picture> exrPicture(const std::filesystem::path& path);
Result<Picture> exrPicture(std::span<const uint8_t> file);

Result<Picture> radiancePicture(std::span<const uint8_t> file);

}  // namespace farfield::import
