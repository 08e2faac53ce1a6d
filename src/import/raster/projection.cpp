#include "import/raster/projection.h"

namespace farfield::import {

PointMap affineMap(const Affine& affine) {
  return [affine](std::span<dvec2> points) {
    for (dvec2& point : points) point = affine * dvec3(point, 1);
  };
}

Affine inverted(const Affine& affine) {
  const glm::dmat2 linear = glm::inverse(glm::dmat2(affine[0], affine[1]));
  return {linear[0], linear[1], -(linear * affine[2])};
}

PointMap chained(PointMap first, PointMap second) {
  return [first = std::move(first), second = std::move(second)](std::span<dvec2> points) {
    first(points);
    second(points);
  };
}

dvec2 mapped(const PointMap& map, dvec2 point) {
  map({&point, 1});
  return point;
}

Result<PointMap> projection(const std::string& fromCrs, const std::string& toCrs) {
  if (fromCrs == toCrs) return PointMap([](std::span<dvec2>) {});
  return transformationOf(fromCrs, toCrs);
}

Status checkCrs(const std::string& crs) {
  FF_CHECK(crsOf(crs));
  return {};
}

Error outsideCrs(const std::string& name) {
  return fail("its coordinates lie outside its coordinate system, ", name, ".");
}

Error unknownCrs(const std::string& text) {
  return fail("'", text.substr(0, 60), "' is not a known coordinate system. Give a code such as EPSG:25831.");
}

}  // namespace farfield::import
