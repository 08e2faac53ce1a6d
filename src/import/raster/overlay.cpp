#include "import/raster/overlay.h"

#include "import/raster/locate.h"
#include "import/raster/resample.h"

namespace farfield::import {
namespace {

Status placeOnMap(Overlay& overlay, const Placement& placement, const world::Terrain& terrain) {
  FF_TRY(const PointMap map, mapFromPosition(terrain, placement.crs));
  overlay.sampleFromPosition = chained(map, affineMap(inverted(placement.mapFromSample)));
  overlay.stretched = false;
  const dvec2 middle = mapped(overlay.sampleFromPosition, {0, 0});
  const auto metresPerSample = [&](dvec2 axis) {
    return 1 / glm::distance(mapped(overlay.sampleFromPosition, axis), middle);
  };
  overlay.spacing = {metresPerSample({1, 0}), metresPerSample({0, 1})};

  const world::Pyramid& heights = terrain.heights;
  const PointMap positionFromSample = affineMap({{heights.spacing.x, 0}, {0, heights.spacing.y}, heights.origin});
  const Region covered = boundsOf(heights.samples, chained(positionFromSample, overlay.sampleFromPosition));
  const dvec2 end(overlay.picture.size());
  if (!(overlay.spacing.x + overlay.spacing.y < 1e8 && covered.high.x > -1 && covered.high.y > -1 &&
        covered.low.x < end.x && covered.low.y < end.y)) {
    return fail("it lies wholly outside the world. Check its coordinate system.");
  }
  return {};
}

}  // namespace

Result<Overlay> openOverlay(const std::filesystem::path& path, const world::Terrain& terrain, Palette palette) {
  FF_TRY(const auto names, rasterNames(path));
  if (names.size() > 1) return fail("it holds several rasters. Name one, or join them with gdalbuildvrt.");
  FF_TRY(const RasterFile file, openRasterFile(names.front(), palette));
  FF_CHECK(checkGridSize(file.picture.size()));
  Overlay overlay{.picture = file.picture, .isMap = file.placement.has_value()};
  FF_TRY(overlay.hash, hashFiles(file.files, 0));
  if (file.placement && (terrain.georeference || terrain.sourceCentre)) {
    FF_CHECK(placeOnMap(overlay, *file.placement, terrain));
    return overlay;
  }
  const Region extent = terrain.heights.extent();
  const dvec2 cells(file.picture.size() - 1), scale = cells / extent.size();
  overlay.sampleFromPosition = affineMap({{scale.x, 0}, {0, scale.y}, -extent.low * scale});
  overlay.spacing = extent.size() / glm::max(cells, 1.0);
  return overlay;
}

}  // namespace farfield::import
