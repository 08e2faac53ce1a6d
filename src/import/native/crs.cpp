#include "import/native/crs.h"

#include <mutex>

#include <cpl_conv.h>
#include <ogr_spatialref.h>

#include "import/native/gdal.h"

namespace farfield::import {
namespace {

Result<PointMap> projectionBetween(const OGRSpatialReference& from, const OGRSpatialReference& to) {
  const std::shared_ptr<OGRCoordinateTransformation> transformation(OGRCreateCoordinateTransformation(&from, &to),
                                                                    OGRCoordinateTransformation::DestroyCT);
  if (!transformation) return fail("coordinates cannot be converted from ", nameOf(from), " to ", nameOf(to), ".");
  return PointMap([transformation, mutex = std::make_shared<std::mutex>()](std::span<dvec2> points) {
    const std::scoped_lock lock(*mutex);
    for (dvec2& point : points) {
      if (!transformation->Transform(1, &point.x, &point.y)) point = dvec2(INFINITY);
    }
  });
}

}  // namespace

Result<OGRSpatialReference> parseCrs(const std::string& text) {
  startGdal();
  OGRSpatialReference crs;
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  // The limitations keep GDAL from taking the text for a file's name or a URL.
  if (crs.SetFromUserInput(text.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) != OGRERR_NONE) {
    return unknownCrs(text);
  }
  return crs;
}

std::string nameOf(const OGRSpatialReference& crs) { return crs.GetName() ? crs.GetName() : "an unnamed system"; }

std::string textOf(OGRSpatialReference crs) {
  crs.StripVertical();
  const char* authority = crs.GetAuthorityName(nullptr);
  const char* code = crs.GetAuthorityCode(nullptr);
  if (authority && code) {
    const std::string text = concat(authority, ":", code);
    if (const auto named = parseCrs(text); named && named->IsSame(&crs)) return text;
  }
  return crs.exportToWkt(std::array<const char*, 2>{"FORMAT=WKT2_2019", nullptr}.data());
}

Crs describeCrs(const OGRSpatialReference& crs) {
  Crs found{.name = nameOf(crs), .metresPerUnit = crs.IsGeographic() ? 0 : crs.GetLinearUnits()};
  if (crs.IsGeographic() || crs.IsProjected()) found.text = textOf(crs);
  if (crs.IsVertical()) found.heightUnit = crs.GetTargetLinearUnits("VERT_CS");
  OGRAxisOrientation orientation = OAO_Up;
  if (crs.GetAxesCount() == 3) crs.GetAxis(nullptr, 2, &orientation);
  found.pointsDown = orientation == OAO_Down;
  return found;
}

Result<PointMap> transformationOf(const std::string& fromCrs, const std::string& toCrs) {
  FF_TRY(const auto from, parseCrs(fromCrs));
  FF_TRY(const auto to, parseCrs(toCrs));
  return projectionBetween(from, to);
}

Result<Crs> crsOf(const std::string& text) {
  FF_TRY(const auto crs, parseCrs(text));
  return describeCrs(crs);
}

Result<std::string> tangentCrs(const std::string& crs, dvec2 point) {
  FF_TRY(const auto system, parseCrs(crs));
  OGRSpatialReference angles;
  angles.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  angles.CopyGeogCSFrom(&system);
  FF_TRY(const PointMap anglesFromMap, projectionBetween(system, angles));
  const dvec2 centre = mapped(anglesFromMap, point) * glm::degrees(angles.GetAngularUnits());
  if (!(std::abs(centre.y) <= 90)) return outsideCrs(nameOf(system));
  angles.SetStereographic(centre.y, std::remainder(centre.x, 360.0), 1, 0, 0);
  return textOf(angles);
}

}  // namespace farfield::import
