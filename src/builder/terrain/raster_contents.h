#pragma once

#include "builder/site_writer.h"
#include "import/raster/grid.h"

namespace farfield::builder {

/// Which values a raster holds.
struct RasterContents {
  static constexpr size_t kMostListed = 300;

  /// At least zero.
  float peak = 0;
  /// In order, and no more than kMostListed.
  std::vector<float> distinct;

  void fields(auto&& field) {
    field("peak", peak);
    field("distinct", distinct);
  }
};

/// Of a window of `values`, which `key` and `purpose` tell from all others. The site remembers it, because finding it
/// reads the file.
Result<RasterContents> contentsOf(const import::Grid& values, const import::Window& window, uint64_t key,
                                  std::string_view purpose, SiteWriter& site);

}  // namespace farfield::builder
