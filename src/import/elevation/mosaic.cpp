#include "import/elevation/mosaic.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "import/raster/resample.h"

namespace farfield::import {
namespace {

/// Well within the number of open files that a process is allowed.
constexpr size_t kMaxOpenTiles = 128;

struct MosaicTile {
  /// As the user gave it, and as GDAL opens it.
  std::string label, name;
  /// Which of the user's paths it was found under.
  size_t source = 0;
  /// Without its samples.
  SourceHeights about;
  Window window;
  PointMap sampleFromMosaic;
  bool aligned = false;
};

class Mosaic {
 public:
  Mosaic(std::vector<MosaicTile> tiles, ElevationOptions options)
      : tiles_(std::move(tiles)), options_(std::move(options)) {}

  Result<Samples> read(const Window& window) {
    Samples samples(window.size(), NAN);
    for (const MosaicTile& tile : tiles_) {
      const Window shared = tile.window.within(window);
      if (shared.empty()) continue;
      FF_TRY(const Grid grid, gridOf(tile));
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
  Result<Grid> gridOf(const MosaicTile& tile) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = open_.find(&tile); found != open_.end()) return found->second;
    if (open_.size() == kMaxOpenTiles) open_.clear();
    FF_TRY(const SourceHeights file, openHeightFile(tile.name, options_, {}));
    if (tile.aligned) return open_[&tile] = file.metres;
    return open_[&tile] = resampled(file.metres, {tile.window.size(), tile.sampleFromMosaic, Resampling::Filter::Cubic,
                                                  Resampling::Outside::Void});
  }

  std::vector<MosaicTile> tiles_;
  ElevationOptions options_;
  std::mutex mutex_;
  std::map<const MosaicTile*, Grid> open_;
};

/// Where one of the rasters of a folder or an archive lies, starting as the user wrote it.
std::filesystem::path pathWithin(const std::filesystem::path& source, const std::string& name) {
  std::error_code error;
  const std::filesystem::path file = fileBehind(name);
  const std::filesystem::path found = source / file.lexically_relative(std::filesystem::absolute(source, error));
  return (file == name ? found : found / std::filesystem::path(name).filename()).lexically_normal();
}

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

double cellArea(const MosaicTile& tile) {
  const Placement& placement = *tile.about.placement;
  const double unit = placement.metresPerUnit > 0 ? placement.metresPerUnit : glm::radians(kEarthRadius);
  return std::abs(glm::determinant(glm::dmat2(placement.mapFromSample))) * unit * unit;
}

/// Finds the tile's window on the grid that `frame` describes.
Status placeTile(MosaicTile& tile, const Placement& frame) {
  Placement own = *tile.about.placement;
  if (own.crs.empty() != frame.crs.empty()) return fail("some tiles name a coordinate system and some do not.");
  if (own.metresPerUnit == 0 && frame.metresPerUnit == 0) {
    own.mapFromSample[2].x -= 360 * std::round((own.mapFromSample[2].x - frame.mapFromSample[2].x) / 360);
  }
  FF_TRY(const PointMap forwards, projection(own.crs, frame.crs));
  FF_TRY(const PointMap backwards, projection(frame.crs, own.crs));
  const PointMap mosaicFromSample =
      chained(chained(affineMap(own.mapFromSample), forwards), affineMap(inverted(frame.mapFromSample)));
  const ivec2 size = tile.about.metres.size;
  const Region box = boundsOf(size, mosaicFromSample);
  if (!(glm::length(box.low) + glm::length(box.high) < 1e9)) return fail("it lies far from the other tiles.");

  const dvec2 first = glm::round(box.low);
  const auto lands = [&](dvec2 sample) {
    return glm::distance(mapped(mosaicFromSample, sample), first + sample) < 0.01;
  };
  tile.aligned = lands({0, 0}) && lands({size.x - 1, 0}) && lands(size - 1);
  // A coarser tile's pixels reach past its outermost samples.
  const dvec2 reach = box.size() / glm::max(dvec2(size - 1), 1.0) / 2.0 - 0.01;
  tile.window = tile.aligned ? Window{first, ivec2(first) + size}
                             : Window{glm::ceil(box.low - reach), glm::floor(box.high + reach) + 1.0};
  Affine mapFromWindow = frame.mapFromSample;
  mapFromWindow[2] = frame.mapFromSample * dvec3(tile.window.first, 1);
  tile.sampleFromMosaic = chained(chained(affineMap(mapFromWindow), backwards), affineMap(inverted(own.mapFromSample)));
  return {};
}

/// How far apart two grids of one size are on average, in a band across their middle.
Result<double> meanDifference(const MosaicTile& a, const MosaicTile& b, const ElevationOptions& options) {
  const ivec2 size = a.about.metres.size;
  const auto middleOf = [&](const MosaicTile& tile) -> Result<Samples> {
    FF_TRY(const SourceHeights file, openHeightFile(tile.name, options, {}));
    return labelled(file.metres, tile.label).read({{0, size.y / 2}, {size.x, std::min(size.y / 2 + 16, size.y)}});
  };
  FF_TRY(const Samples first, middleOf(a));
  FF_TRY(const Samples second, middleOf(b));
  double sum = 0, count = 0;
  for (size_t i = 0; i < first.pixels.size(); ++i) {
    const float difference = std::abs(first.pixels[i] - second.pixels[i]);
    if (std::isnan(difference)) continue;
    sum += difference;
    ++count;
  }
  return sum / std::max(count, 1.0);
}

/// A folder may hold a hillshade or a slope map beside the elevation, which would be laid over it.
Status checkAllAreHeights(std::span<const MosaicTile> tiles, const ElevationOptions& options) {
  constexpr double kMostBetweenSurveys = 10;
  std::map<std::tuple<size_t, int, int, int, int>, const MosaicTile*> firstAt;
  for (const MosaicTile& tile : tiles) {
    const ivec2 corner = tile.window.first, size = tile.about.metres.size;
    const auto [first, isNew] = firstAt.try_emplace({tile.source, corner.x, corner.y, size.x, size.y}, &tile);
    if (isNew) continue;
    FF_TRY(const double difference, meanDifference(*first->second, tile, options));
    if (difference <= kMostBetweenSurveys) continue;
    return fail(first->second->label, " and ", tile.label, " cover the same ground with different values. ",
                "Name the file that holds the heights.");
  }
  return {};
}

Result<SourceHeights> joinTiles(std::vector<MosaicTile> tiles, const ElevationOptions& options) {
  SourceHeights joined = std::ranges::min_element(tiles, {}, cellArea)->about;
  joined.files.clear();
  Window all{ivec2(INT_MAX), ivec2(INT_MIN)};
  double covered = 0;
  for (MosaicTile& tile : tiles) {
    if (const Status placed = placeTile(tile, *joined.placement); !placed) return placed.error().in(tile.label);
    all = {glm::min(all.first, tile.window.first), glm::max(all.end, tile.window.end)};
    covered += double(tile.window.size().x) * tile.window.size().y;
    if (!tile.aligned || tile.about.quantum != joined.quantum || tile.about.lowest != joined.lowest) joined.quantum = 0;
    joined.eightBit = joined.eightBit && tile.about.eightBit && joined.quantum > 0;
    joined.files.insert(joined.files.end(), tile.about.files.begin(), tile.about.files.end());
  }
  FF_CHECK(checkAllAreHeights(tiles, options));
  const dvec2 size = dvec2(all.end) - dvec2(all.first);
  if (covered * 8 < size.x * size.y)
    return fail("the tiles are not adjacent: they cover under an eighth of the area that they span.");
  FF_CHECK(checkGridSize(size));
  for (MosaicTile& tile : tiles) tile.window = {tile.window.first - all.first, tile.window.end - all.first};
  Affine& mapFromSample = joined.placement->mapFromSample;
  mapFromSample[2] = mapFromSample * dvec3(all.first, 1);
  joined.metres = {all.size(), [mosaic = std::make_shared<Mosaic>(std::move(tiles), options)](const Window& window) {
                     return mosaic->read(window);
                   }};
  return joined;
}

}  // namespace

Result<SourceHeights> openMosaic(std::span<const std::filesystem::path> paths, const ElevationOptions& options,
                                 const Progress& progress) {
  FF_TRY(std::vector<MosaicTile> tiles, listTiles(paths));
  if (tiles.empty()) return fail("there is no elevation file. Name one as the terrain's source.");
  std::set<std::string, std::less<>> said;
  const Progress sayOnce{progress.step, [&](std::string_view line) {
                           if (said.emplace(line).second) progress.note(line);
                         }};
  for (MosaicTile& tile : tiles) {
    Result<SourceHeights> file = openHeightFile(tile.name, options, sayOnce);
    if (!file) return file.error().in(tile.label);
    if (tiles.size() == 1) return file;
    if (!file->placement)
      return fail(tile.label, " has no georeference, so it cannot be joined to other tiles. Export one whole map.");
    tile.about = *std::move(file);
    tile.about.metres.read = nullptr;
  }
  progress.note(concat("Joined ", tiles.size(), " tiles."));
  return joinTiles(std::move(tiles), options);
}

}  // namespace farfield::import
