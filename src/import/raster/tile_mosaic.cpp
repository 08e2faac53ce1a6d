#include "import/raster/tile_mosaic.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "import/packed_files.h"
#include "import/raster/raster_names.h"

namespace farfield::import {
namespace {

/// Well within the number of open files that a process is allowed.
constexpr size_t kMaxOpenTiles = 128;

class Mosaic {
 public:
  Mosaic(std::vector<MosaicTile> tiles, TileOpener open, Resampling::Filter filter)
      : tiles_(std::move(tiles)), opener_(std::move(open)), filter_(filter) {}

  Result<Samples> read(size_t channel, const Window& window) {
    Samples samples(window.size(), NAN);
    for (const MosaicTile& tile : tiles_) {
      const Window shared = tile.window.within(window);
      if (shared.empty()) continue;
      FF_TRY(const Grid grid, gridOf(tile, channel));
      const Result<Samples> part = grid.read({shared.first - tile.window.first, shared.end - tile.window.first});
      if (!part) return part.error().in(tile.label);
      const ivec2 offset = shared.first - window.first;
      for (int y = 0; y < part->size.y; ++y) {
        for (int x = 0; x < part->size.x; ++x) {
          if (!std::isnan(part->at(x, y))) samples.at(offset.x + x, offset.y + y) = part->at(x, y);
        }
      }
    }
    return samples;
  }

 private:
  Result<Grid> gridOf(const MosaicTile& tile, size_t channel) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = open_.find(&tile); found != open_.end()) return found->second[channel];
    if (open_.size() == kMaxOpenTiles) open_.clear();
    FF_TRY(std::vector<Grid> channels, opener_(tile.name));
    for (Grid& grid : tile.sampleFromWindow ? std::span(channels) : std::span<Grid>()) {
      grid = resampled(grid, {tile.window.size(), tile.sampleFromWindow, filter_, Resampling::Outside::Void,
                              tile.placement->cellSize()});
    }
    return (open_[&tile] = std::move(channels))[channel];
  }

  std::vector<MosaicTile> tiles_;
  TileOpener opener_;
  Resampling::Filter filter_;
  std::mutex mutex_;
  std::map<const MosaicTile*, std::vector<Grid>> open_;
};

/// Where one of the rasters of a folder or an archive lies, starting as the user wrote it.
std::filesystem::path pathWithin(const std::filesystem::path& source, const std::string& name) {
  std::error_code error;
  const std::filesystem::path file = fileBehind(name);
  const std::filesystem::path found = source / file.lexically_relative(std::filesystem::absolute(source, error));
  return (file == name ? found : found / std::filesystem::path(name).filename()).lexically_normal();
}

/// Finds the tile's window on the grid that `frame` describes.
Status placeTile(MosaicTile& tile, const Placement& frame) {
  Placement own = *tile.placement;
  if (own.crs.empty() != frame.crs.empty()) {
    return fail("some tiles name a coordinate system and some do not. Give those a .prj file, or name it with --crs.");
  }
  if (own.metresPerUnit == 0 && frame.metresPerUnit == 0) {
    own.mapFromSample[2].x -= 360 * std::round((own.mapFromSample[2].x - frame.mapFromSample[2].x) / 360);
  }
  FF_TRY(const PointMap forwards, projection(own.crs, frame.crs));
  FF_TRY(const PointMap backwards, projection(frame.crs, own.crs));
  const PointMap mosaicFromSample =
      chained(chained(affineMap(own.mapFromSample), forwards), affineMap(inverted(frame.mapFromSample)));
  const ivec2 size = tile.size;
  const Region box = boundsOf(size, mosaicFromSample);
  if (!(glm::length(box.low) + glm::length(box.high) < 1e9)) return fail("it lies far from the other tiles.");

  const dvec2 first = glm::round(box.low);
  const auto lands = [&](dvec2 sample) {
    return glm::distance(mapped(mosaicFromSample, sample), first + sample) < 0.01;
  };
  const bool aligned = lands({0, 0}) && lands({size.x - 1, 0}) && lands(size - 1);
  // A coarser tile's pixels reach past its outermost samples.
  const dvec2 reach = box.size() / glm::max(dvec2(size - 1), 1.0) / 2.0 - 0.01;
  tile.window = aligned ? Window{first, ivec2(first) + size}
                        : Window{glm::ceil(box.low - reach), glm::floor(box.high + reach) + 1.0};
  if (aligned) return {};
  Affine mapFromWindow = frame.mapFromSample;
  mapFromWindow[2] = frame.mapFromSample * dvec3(tile.window.first, 1);
  tile.sampleFromWindow = chained(chained(affineMap(mapFromWindow), backwards), affineMap(inverted(own.mapFromSample)));
  return {};
}

}  // namespace

Result<std::vector<MosaicTile>> listTiles(std::span<const std::filesystem::path> paths) {
  std::vector<MosaicTile> tiles;
  for (size_t source = 0; source < paths.size(); ++source) {
    const std::filesystem::path& path = paths[source];
    const auto names = rasterNames(path);
    if (!names) return names.error().in(path.string());
    for (const std::string& name : *names) {
      tiles.push_back({(names->size() == 1 ? path : pathWithin(path, name)).string(), name, source});
    }
  }
  return tiles;
}

Result<Placement> placeByCoordinates(std::span<MosaicTile> tiles) {
  // Cells that differ only by rounding count as equal, and the first such tile gives the grid.
  Placement whole = *std::ranges::min_element(tiles, {}, [](const MosaicTile& tile) {
                       return float(tile.placement->cellSize());
                     })->placement;
  for (MosaicTile& tile : tiles) {
    if (const Status placed = placeTile(tile, whole); !placed) return placed.error().in(tile.label);
  }
  FF_TRY(const ivec2 first, gatherWindows(tiles));
  whole.mapFromSample[2] = whole.mapFromSample * dvec3(first, 1);
  return whole;
}

Result<ivec2> gatherWindows(std::span<MosaicTile> tiles) {
  Window all{ivec2(INT_MAX), ivec2(INT_MIN)};
  double covered = 0;
  for (const MosaicTile& tile : tiles) {
    all = {glm::min(all.first, tile.window.first), glm::max(all.end, tile.window.end)};
    covered += tile.window.area();
  }
  const dvec2 size = dvec2(all.end) - dvec2(all.first);
  if (covered * 8 < size.x * size.y)
    return fail("the tiles are not adjacent: they cover under an eighth of the area that they span.");
  FF_CHECK(checkGridSize(size));
  for (MosaicTile& tile : tiles) tile.window = {tile.window.first - all.first, tile.window.end - all.first};
  return all.first;
}

std::vector<Grid> joinTiles(std::vector<MosaicTile> tiles, size_t channels, TileOpener open,
                            Resampling::Filter filter) {
  ivec2 size{0};
  for (const MosaicTile& tile : tiles) size = glm::max(size, tile.window.end);
  const auto mosaic = std::make_shared<Mosaic>(std::move(tiles), std::move(open), filter);
  std::vector<Grid> grids(channels);
  for (size_t channel = 0; channel < channels; ++channel) {
    grids[channel] = {size, [mosaic, channel](const Window& window) { return mosaic->read(channel, window); }};
  }
  return grids;
}

}  // namespace farfield::import
