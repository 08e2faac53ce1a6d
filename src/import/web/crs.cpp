#include "import/raster/projection.h"
#include "import/web/host.h"

namespace farfield::import {

Result<Crs> crsOf(const std::string& text) {
  FF_TRY(const HostValue found, askHost("describeCrs", text));
  if (found.is_null()) return unknownCrs(text);
  Crs crs{found.at("text"), found.at("name"), found.at("metresPerUnit")};
  if (found.contains("heightUnit")) crs.heightUnit = found["heightUnit"].get<double>();
  crs.pointsDown = found.value("pointsDown", false);
  return crs;
}

Result<PointMap> transformationOf(const std::string& fromCrs, const std::string& toCrs) {
  FF_CHECK(checkCrs(fromCrs));
  FF_CHECK(checkCrs(toCrs));
  HostValue request{{"from", fromCrs}, {"to", toCrs}};
  FF_CHECK(askHost("transform", request));
  return PointMap([request = std::move(request)](std::span<dvec2> points) {
    if (askHost("transform", request, std::as_bytes(points))) return takeHostData(points.data());
    std::ranges::fill(points, dvec2(INFINITY));
  });
}

Result<std::string> tangentCrs(const std::string& crs, dvec2 point) {
  FF_TRY(const Crs system, crsOf(crs));
  FF_TRY(const HostValue tangent, askHost("tangentCrs", {{"crs", crs}, {"point", {point.x, point.y}}}));
  if (tangent.is_null()) return outsideCrs(system.name);
  return tangent.get<std::string>();
}

}  // namespace farfield::import
