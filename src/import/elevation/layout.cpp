#include "import/elevation/layout.h"

#include "import/elevation/grid_summary.h"
#include "import/raster/resample.h"

namespace farfield::import {
namespace {

constexpr double kMaxDistortion = 0.01;
/// A projection whose scale is this near to 1, as UTM's is, keeps its stated cell size.
constexpr double kNominalScaleTolerance = 0.005;
constexpr double kMaxWorldWidth = 5e6;

/// Metres east and north, on which the world's grid is laid.
struct Plane {
  PointMap fromMap, toMap;
  bool reprojected = false;

  static Plane scaling(dvec2 scale) {
    const Affine affine{{scale.x, 0}, {0, scale.y}, {0, 0}};
    return {affineMap(affine), affineMap(inverted(affine))};
  }
};

glm::dmat2 derivativeAt(const PointMap& map, dvec2 point, double reach) {
  const auto along = [&](dvec2 step) { return (mapped(map, point + step) - mapped(map, point - step)) / (2 * reach); };
  return {along({reach, 0}), along({0, reach})};
}

dvec2 lengthsOf(const glm::dmat2& axes) { return {glm::length(axes[0]), glm::length(axes[1])}; }

/// The worst relative error of distances, if the map were only scaled.
double distortionOf(const PointMap& metresFromMap, const Region& area, dvec2 scale) {
  double worst = 0;
  for (int i = 0; i < 9; ++i) {
    const dvec2 point =
        glm::mix(area.low, area.high, glm::mix(dvec2(0.001), dvec2(0.999), dvec2(ivec2(i % 3, i / 3)) / 2.0));
    const glm::dmat2 axes = derivativeAt(metresFromMap, point, 5e-4 * std::min(area.size().x, area.size().y));
    const dvec2 stretch = glm::abs(lengthsOf(axes) / scale - 1.0);
    const double shear = std::abs(glm::dot(glm::normalize(axes[0]), glm::normalize(axes[1]))) / 2;
    if (!(glm::determinant(axes) > 0)) return INFINITY;
    worst = std::max({worst, stretch.x, stretch.y, shear});
  }
  return worst;
}

Result<Plane> choosePlane(ivec2 size, const Placement& placement, const Progress& progress) {
  if (placement.crs.empty()) {
    progress.assume("the file names no coordinate system, so its cell size is taken as it is (--spacing M).",
                    {"terrain.spacing", "terrain.crs"});
    return Plane::scaling(dvec2(placement.metresPerUnit));
  }
  const Region area = boundsOf(size, affineMap(placement.mapFromSample));
  const dvec2 centre = (area.low + area.high) / 2.0;
  FF_TRY(const std::string tangent, tangentCrs(placement.crs, centre));
  FF_TRY(const PointMap metresFromMap, projection(placement.crs, tangent));
  const glm::dmat2 axes = derivativeAt(metresFromMap, centre, 5e-4 * std::min(area.size().x, area.size().y));
  const dvec2 scale = lengthsOf(axes);
  // Some national grids count west and south.
  const bool upsideDown = axes[0].x < -0.98 * scale.x;
  if (upsideDown || !(distortionOf(metresFromMap, area, scale) <= kMaxDistortion)) {
    FF_TRY(const PointMap mapFromMetres, projection(tangent, placement.crs));
    const auto nearCentre = [centre, angles = placement.metresPerUnit == 0](std::span<dvec2> points) {
      for (dvec2& point : points) point.x = angles ? centre.x + std::remainder(point.x - centre.x, 360.0) : point.x;
    };
    return Plane{metresFromMap, chained(mapFromMetres, nearCentre), true};
  }
  const dvec2 error = glm::abs(placement.metresPerUnit / scale - 1.0);
  return Plane::scaling(std::max(error.x, error.y) < kNominalScaleTolerance ? dvec2(placement.metresPerUnit) : scale);
}

std::optional<world::Georeference> georeferenceOf(const Layout& layout, const PointMap& mapFromPosition,
                                                  const std::string& crs) {
  const Result<PointMap> lonLatFromMap = projection(crs, kLonLat);
  if (!lonLatFromMap) return std::nullopt;
  auto place = world::Georeference::fit(dvec2(layout.samples - 1) * layout.spacing / 2.0, [&](dvec2 position) {
    return mapped(*lonLatFromMap, mapped(mapFromPosition, position));
  });
  // A datum's grid is named by its path on this computer, which must not reach the site.
  place.crs = crs.find("PARAMETERFILE") == std::string::npos && crs.find("grids=") == std::string::npos ? crs : "";
  return place.check() ? std::optional(place) : std::nullopt;
}

}  // namespace

Result<Layout> layOut(ivec2 size, const Placement& placement, std::optional<double> spacing, const Progress& progress) {
  FF_TRY(const Plane plane, choosePlane(size, placement, progress));
  const PointMap planeFromSample = chained(affineMap(placement.mapFromSample), plane.fromMap);
  const Region area = boundsOf(size, planeFromSample);
  const glm::dmat2 cell = derivativeAt(planeFromSample, dvec2(size - 1) / 2.0, 0.5);
  const dvec2 sides = glm::round(lengthsOf(cell) * 1e7) / 1e7;
  if (!(std::max({area.size().x, area.size().y, sides.x * size.x, sides.y * size.y}) < kMaxWorldWidth)) {
    return fail("it spans more than ", kMaxWorldWidth / 1000, " km, which no flat world can show. Crop it.");
  }
  const auto liesAlong = [&](int axis, int other) {
    return std::abs(cell[0][other]) + std::abs(cell[1][axis]) < 1e-7 * sides.x;
  };
  const bool straight = liesAlong(0, 1), turned = liesAlong(1, 0);
  const dvec2 own = straight || std::abs(cell[0].x) > 0.999 * sides.x ? sides
                    : turned                                          ? dvec2(sides.y, sides.x)
                                                                      : dvec2(std::min(sides.x, sides.y));

  Layout layout{.spacing = spacing ? dvec2(*spacing) : own, .sourceSpacing = std::min(sides.x, sides.y)};
  const dvec2 samples = glm::max(glm::round(area.size() / layout.spacing), 1.0) + 1.0;
  FF_CHECK(checkGridSize(samples));
  layout.samples = samples;
  layout.keepsSamples = (straight || turned) && !plane.reprojected && layout.spacing == own;

  const dvec2 centre = (area.low + area.high) / 2.0;
  const PointMap mapFromPosition = chained(affineMap({{1, 0}, {0, -1}, centre}), plane.toMap);
  if (!(layout.keepsSamples && straight && cell[0].x > 0 && cell[1].y < 0)) {
    const Affine positionFromSample{
        {layout.spacing.x, 0}, {0, layout.spacing.y}, -(samples - 1.0) * layout.spacing / 2.0};
    layout.sourceFromSample =
        chained(chained(affineMap(positionFromSample), mapFromPosition), affineMap(inverted(placement.mapFromSample)));
  }
  if (!layout.keepsSamples) progress.note("Resampled onto a grid in true metres with north up.");
  if (!placement.crs.empty()) layout.georeference = georeferenceOf(layout, mapFromPosition, placement.crs);
  if (!layout.georeference && !plane.reprojected && placement.metresPerUnit == 1)
    layout.sourceCentre = mapped(mapFromPosition, {0, 0});
  return layout;
}

}  // namespace farfield::import
