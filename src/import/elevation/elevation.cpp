#include "import/elevation/elevation.h"

#include <algorithm>

#include "core/hash.h"
#include "import/elevation/cell_unit.h"
#include "import/elevation/color_heights.h"
#include "import/elevation/crop.h"
#include "import/elevation/grid_summary.h"
#include "import/elevation/mosaic.h"
#include "import/elevation/sea_voids.h"
#include "import/elevation/spikes.h"
#include "import/elevation/terraces.h"
#include "import/raster/resample.h"
#include "import/raster/void_fill.h"
#include "world/pyramid.h"
#include "world/record.h"

namespace farfield::import {
namespace {

/// Raise it when the same files give other heights, so that earlier builds are not reused.
constexpr uint64_t kElevationRevision = 1;
constexpr double kMinSpacing = 1e-3, kMaxExtent = 1e7;

Status checkOptions(const ElevationOptions& options) {
  if (options.spacing && !(*options.spacing >= kMinSpacing && *options.spacing <= 1e5)) {
    return fail("the spacing must be from ", kMinSpacing, " to 100000 metres.");
  }
  if (const auto range = options.heightRange; range && !(range->x < range->y && range->x >= -9e4 && range->y <= 9e4)) {
    return fail("the height range must be LOW,HIGH with LOW below HIGH, and within 90 km of zero.");
  }
  if (options.heightRange && (options.heightScale || !options.encoding.empty())) {
    return fail("a height range cannot be combined with a height scale or an encoding. Leave one out.");
  }
  if (!options.byteOrder.empty() && options.byteOrder != "little" && options.byteOrder != "big") {
    return fail("'", options.byteOrder, "' is no byte order. Use little or big.");
  }
  if (!options.voids.empty() && options.voids != "sea" && options.voids != "ground") {
    return fail("voids cannot be '", options.voids, "'. Use sea or ground.");
  }
  if (!options.crs.empty()) FF_CHECK(checkCrs(options.crs));
  return options.encoding.empty() ? Status() : checkEncoding(options.encoding);
}

/// Only a map's zero is known to be the level of the sea.
SeaFinder seaFinderFor(const SourceHeights& source, const Layout& layout, const ElevationOptions& options,
                       const Progress& progress) {
  const bool stated = options.voids == "sea";
  if (!stated && (!source.placement || options.voids == "ground")) return {};
  return [stated, progress, spacing = layout.sourceSpacing](const VoidOverview& overview) {
    Raster<uint8_t> sea = seaAmongVoids(overview, spacing, stated);
    const double share = double(std::ranges::count(sea.pixels, 1)) / double(sea.pixels.size());
    if (share > 0 && !stated) {
      progress.assume(
          concat("the voids beyond the shore are sea, ", roughly(100 * share), "% of the source (--voids ground)."),
          {"terrain.voids"});
    }
    return sea;
  };
}

void chooseStep(Elevation& elevation, const SourceHeights& source) {
  elevation.step = fineStep(elevation.layout.spacing);
  if (source.eightBit) {
    elevation.step = std::max(source.quantum / 256, 1e-4);
  } else if (elevation.layout.keepsSamples && source.quantum > 1e-4) {
    elevation.step = source.quantum;
    elevation.offset = std::remainder(source.lowest, source.quantum);
  }
}

Result<Elevation> prepare(SourceHeights source, const ElevationOptions& options, const Progress& progress) {
  if (const ivec2 size = source.metres.size; std::min(size.x, size.y) < 2)
    return fail("it has ", size.x, " x ", size.y, " samples, and a terrain needs at least 2 x 2.");
  FF_CHECK(settleCellUnit(source, options.spacing, progress));
  if (options.bounds) FF_CHECK(cropToBounds(source, *options.bounds, progress));
  const ivec2 size = source.metres.size;
  Elevation elevation{.layout = {.samples = size, .spacing = dvec2(source.spacing), .sourceSpacing = source.spacing}};
  if (source.placement) {
    if (!source.placement->crs.empty()) progress.note(concat("Coordinates are in ", source.placement->crsName, "."));
    FF_TRY(elevation.layout, layOut(size, *source.placement, options.spacing, progress));
  }
  const Layout& layout = elevation.layout;
  const dvec2 extent = dvec2(layout.samples - 1) * layout.spacing;
  if (std::min(layout.spacing.x, layout.spacing.y) < kMinSpacing || std::max(extent.x, extent.y) > kMaxExtent) {
    return fail("its samples would be ", layout.spacing.x, " m apart, which makes no landscape. Give --spacing M.");
  }
  const FilledGrid filled = fillVoids(source.metres, progress, seaFinderFor(source, layout, options, progress));
  elevation.heights = filled.grid;
  elevation.voids = filled.voids;
  if (options.despike) elevation.heights = withoutSpikes(elevation.heights, layout.sourceSpacing);
  if (source.eightBit) {
    progress.note(
        concat("The source has 8 bits: its steps of ", roughly(source.quantum), " m are smoothed into slopes."));
    elevation.heights = withoutTerraces(elevation.heights, float(source.quantum));
  }
  if (layout.sourceFromSample)
    elevation.heights = resampled(
        elevation.heights,
        {.size = layout.samples, .sourceFromSample = layout.sourceFromSample, .sourceSpacing = layout.sourceSpacing});
  chooseStep(elevation, source);
  FF_TRY(elevation.hash, hashFiles(source.files, hashBytes(world::encodeRecord(options), kElevationRevision)));
  return elevation;
}

}  // namespace

double fineStep(dvec2 spacing) {
  return std::exp2(std::clamp(std::floor(std::log2(std::min(spacing.x, spacing.y) / 256)), -10.0, -6.0));
}

Result<Elevation> openElevation(std::span<const std::filesystem::path> paths, const ElevationOptions& options,
                                const Progress& progress) {
  FF_CHECK(checkOptions(options));
  FF_TRY(const SourceHeights source, openMosaic(paths, options, progress));
  const std::string label = paths.size() == 1 ? paths.front().string() : "the elevation";
  Result<Elevation> elevation = prepare(source, options, progress);
  if (!elevation) return elevation.error().in(label);
  elevation->heights = labelled(elevation->heights, label);
  return elevation;
}

}  // namespace farfield::import
