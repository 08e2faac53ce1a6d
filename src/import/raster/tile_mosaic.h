#pragma once

#include "import/raster/raster_file.h"
#include "import/raster/resample.h"

namespace farfield::import {

/// One of several rasters that are joined into one.
struct MosaicTile {
  /// As the user gave it, and as `rasterNames` does.
  std::string label, name;
  /// Which of the user's paths it was found under.
  size_t source = 0;
  /// As its file says.
  ivec2 size{0};
  std::optional<Placement> placement;
  /// Where it lies in the whole.
  Window window;
  /// From its window to its own samples. Absent when these are the same.
  PointMap sampleFromWindow;
};

/// The files themselves, and the rasters of the folders and archives among them. Only their names are known yet.
Result<std::vector<MosaicTile>> listTiles(std::span<const std::filesystem::path> paths);

/// Gives tiles that all have a placement their windows, on the grid of the finest. The result is that of the whole.
Result<Placement> placeByCoordinates(std::span<MosaicTile> tiles);

/// Moves the windows so that the whole starts at zero, and gives where it started. Fails if it is too large or sparse.
Result<ivec2> gatherWindows(std::span<MosaicTile> tiles);

/// Gives the channels of the tile of this name. It is called when they are needed, and perhaps again.
using TileOpener = std::function<Result<std::vector<Grid>>(const std::string& name)>;

/// Where tiles overlap, the later one counts unless it has a void. Gaps are voids.
std::vector<Grid> joinTiles(std::vector<MosaicTile> tiles, size_t channels, TileOpener open,
                            Resampling::Filter filter = Resampling::Filter::Cubic);

}  // namespace farfield::import
