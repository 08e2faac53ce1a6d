#pragma once

#include <span>

#include "import/raster/projection.h"
#include "world/terrain.h"

namespace farfield::import {

/// Turns coordinates into world positions (x, z), in place. They are (east, north) or (lon, lat) in `crs`, which is
/// an "EPSG:code", WKT or a PROJ string; empty means the elevation's own system. A point that cannot be converted
/// becomes infinite. Fails for a world without a georeference.
Status locate(const world::Terrain& terrain, const std::string& crs, std::span<dvec2> points);

/// The same, for many calls.
Result<PointMap> mapToPosition(const world::Terrain& terrain, const std::string& crs);

/// The way back, from world positions to `crs`.
Result<PointMap> mapFromPosition(const world::Terrain& terrain, const std::string& crs);

}  // namespace farfield::import
