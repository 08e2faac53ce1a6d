#pragma once

#include "core/image.h"
#include "stream/native/site_folder.h"

namespace farfield::cli {

/// The exact ground on a grid whose first sample lies at `region.low`, and whose last at `region.high`.
struct HeightMap {
  Raster<float> heights;
  Region region;

  [[nodiscard]] dvec2 spacing() const { return region.size() / dvec2(heights.size - 1); }
};

/// Without a `spacing` it takes the source's, or a finer one if edits in the region need it and it has room.
Result<HeightMap> heightMapOf(stream::SiteFolder& site, const Region& region, std::optional<double> spacing);

/// In metres, and placed on Earth if the world is.
Result<Bytes> encodeGeoTiff(const HeightMap& map, const world::Terrain& terrain);
/// 16 bits of grey, from black at `range.x` metres to white at `range.y`.
Result<Bytes> encodeHeightPng(const HeightMap& map, dvec2 range);

}  // namespace farfield::cli
