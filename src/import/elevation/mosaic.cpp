#include "import/elevation/mosaic.h"

#include <algorithm>
#include <set>

#include "import/elevation/grid_summary.h"
#include "import/raster/picture_tiles.h"

namespace farfield::import {
namespace {

TileOpener heightOpener(const ElevationOptions& options) {
  return [options](const std::string& name) -> Result<std::vector<Grid>> {
    FF_TRY(RasterFile file, openHeightFile(name, options, {}));
    FF_TRY(const SourceHeights heights, heightsOf(std::move(file), options, {}));
    return std::vector{heights.metres};
  };
}

/// How far apart two tiles are on average, in a few bands across the window that they share.
Result<double> meanDifference(const MosaicTile& a, const MosaicTile& b, const TileOpener& open) {
  constexpr int kBands = 8, kRows = 8;
  const Window shared = a.window.within(b.window);
  const Grid first = joinTiles({a}, 1, open).front(), second = joinTiles({b}, 1, open).front();
  double sum = 0, count = 0;
  for (int band = 0; band < kBands; ++band) {
    const int top = shared.first.y + shared.size().y * band / kBands;
    const Window rows = Window{{shared.first.x, top}, {shared.end.x, top + kRows}}.within(shared);
    FF_TRY(const Samples these, first.read(rows));
    FF_TRY(const Samples those, second.read(rows));
    for (size_t i = 0; i < these.pixels.size(); ++i) {
      const float difference = std::abs(these.pixels[i] - those.pixels[i]);
      if (std::isnan(difference)) continue;
      sum += difference;
      ++count;
    }
  }
  return sum / std::max(count, 1.0);
}

/// A folder may hold a surface model, a hillshade or a slope map beside the terrain, which would be laid over it. Files
/// that the user names one by one are meant to be.
Status checkOverlaps(std::span<const MosaicTile> tiles, const TileOpener& open, const Progress& progress) {
  // In metres: what rounding, and the accuracy of lidar, explain.
  constexpr double kRounding = 0.01, kMostBetweenSurveys = 0.3;
  for (const MosaicTile& later : tiles) {
    for (const MosaicTile& earlier : std::span(tiles.data(), &later)) {
      if (2 * earlier.window.within(later.window).area() <= std::min(earlier.window.area(), later.window.area()))
        continue;
      FF_TRY(const double difference, meanDifference(earlier, later, open));
      if (difference <= kRounding) continue;
      const std::string finding =
          concat(earlier.label, " and ", later.label, " cover the same ground with different values, ",
                 roughly(difference), " m apart on average.");
      if (earlier.source == later.source && difference > kMostBetweenSurveys) {
        return fail(finding,
                    " Name the file that holds the terrain's heights, or list both to lay one over the other.");
      }
      progress.note(finding + " The second is used.");
    }
  }
  return {};
}

/// Each map has a unit and a scale of its own, so they are joined as heights.
Result<SourceHeights> joinMaps(std::vector<MosaicTile> tiles, const ElevationOptions& options,
                               const Progress& progress) {
  std::optional<SourceHeights> joined;
  for (MosaicTile& tile : tiles) {
    Result<RasterFile> file = openHeightFile(tile.name, options, progress);
    const Result<SourceHeights> own = file ? heightsOf(*std::move(file), options, progress) : file.error();
    if (!own) return own.error().in(tile.label);
    if (!own->placement)
      return fail(tile.label, " has no georeference, so it cannot be joined to other tiles. Export one whole map.");
    if (!joined) joined = *own;
    if (!own->encoding.empty() && !joined->encoding.empty() && own->encoding != joined->encoding) {
      return fail(tile.label, " looks like ", own->encoding, " and another tile like ", joined->encoding,
                  ". Give --encoding.");
    }
    tile.size = own->metres.size;
    tile.placement = own->placement;
    if (own->quantum != joined->quantum || own->lowest != joined->lowest) joined->quantum = 0;
    joined->eightBit = joined->eightBit && own->eightBit;
    joined->files.insert(joined->files.end(), own->files.begin(), own->files.end());
  }
  // A tile in degrees that has lost its .prj takes that of the others.
  const auto inDegrees =
      std::ranges::find(tiles, 0.0, [](const MosaicTile& tile) { return tile.placement->metresPerUnit; });
  for (MosaicTile& tile : tiles) {
    if (inDegrees != tiles.end() && tile.placement->fitsDegrees(tile.size))
      FF_CHECK(tile.placement->assignCrs(inDegrees->placement->crs));
  }
  FF_TRY(joined->placement, placeByCoordinates(tiles));
  FF_CHECK(checkOverlaps(tiles, heightOpener(options), progress));
  if (std::ranges::any_of(tiles, [](const MosaicTile& tile) { return bool(tile.sampleFromWindow); }))
    joined->quantum = 0;
  joined->eightBit = joined->eightBit && joined->quantum > 0;
  joined->metres = joinTiles(std::move(tiles), 1, heightOpener(options)).front();
  return *std::move(joined);
}

}  // namespace

Result<SourceHeights> openMosaic(std::span<const std::filesystem::path> paths, const ElevationOptions& options,
                                 const Progress& progress) {
  FF_TRY(std::vector<MosaicTile> tiles, listTiles(paths));
  if (tiles.empty()) return fail("there is no elevation file. Name one as the terrain's source.");
  std::set<std::string, std::less<>> said;
  const Progress sayOnce{progress.step,
                         [&](std::string_view line) {
                           if (said.emplace(line).second) progress.note(line);
                         },
                         [&](std::string_view line, const std::vector<std::string>& keys) {
                           if (said.emplace(line).second) progress.advise(line, keys);
                         }};
  const std::string label = tiles[0].label;
  Result<RasterFile> file = openHeightFile(tiles[0].name, options, sayOnce);
  if (!file) return file.error().in(label);
  if (tiles.size() > 1) {
    progress.note(concat("Joining ", tiles.size(), " tiles."));
    if (file->placement) return joinMaps(std::move(tiles), options, sayOnce);
    // Pictures are joined first, so that what is assumed of their scale is assumed of them all.
    const auto open = [options](const std::string& name) { return openHeightFile(name, options, {}); };
    FF_TRY(file, joinPictures(std::move(tiles), open, Resampling::Filter::Cubic));
  }
  Result<SourceHeights> heights = heightsOf(*std::move(file), options, sayOnce);
  if (!heights) return heights.error().in(label);
  return heights;
}

}  // namespace farfield::import
