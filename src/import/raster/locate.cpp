#include "import/raster/locate.h"

namespace farfield::import {
namespace {

Error nowhereOnEarth() {
  return fail("the elevation has no georeference, so map coordinates cannot be placed on it. Use world positions.");
}

}  // namespace

Result<PointMap> mapToPosition(const world::Terrain& terrain, const std::string& crs) {
  if (terrain.sourceCentre && crs.empty()) return affineMap({{1, 0}, {0, -1}, *terrain.sourceCentre * dvec2(-1, 1)});
  if (!terrain.georeference) return nowhereOnEarth();
  FF_TRY(const PointMap lonLatFromMap, projection(crs.empty() ? terrain.georeference->crs : crs, kLonLat));
  return chained(lonLatFromMap, [place = *terrain.georeference](std::span<dvec2> points) {
    for (dvec2& point : points)
      point = std::isfinite(point.x) && std::abs(point.y) <= 90 ? place.positionOf(point) : dvec2(INFINITY);
  });
}

Status locate(const world::Terrain& terrain, const std::string& crs, std::span<dvec2> points) {
  FF_TRY(const PointMap map, mapToPosition(terrain, crs));
  map(points);
  return {};
}

Result<PointMap> mapFromPosition(const world::Terrain& terrain, const std::string& crs) {
  if (terrain.sourceCentre) return affineMap({{1, 0}, {0, -1}, *terrain.sourceCentre});
  if (!terrain.georeference) return nowhereOnEarth();
  FF_TRY(const PointMap mapFromLonLat, projection(kLonLat, crs.empty() ? terrain.georeference->crs : crs));
  const auto lonLatFromPosition = [place = *terrain.georeference](std::span<dvec2> points) {
    for (dvec2& point : points) {
      point = place.lonLatOf(point);
      // Across the date line, longitudes run on.
      point.x = place.centre.x + std::remainder(point.x - place.centre.x, 360.0);
    }
  };
  return chained(lonLatFromPosition, mapFromLonLat);
}

}  // namespace farfield::import
