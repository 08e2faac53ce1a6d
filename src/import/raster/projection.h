#pragma once

#include <functional>
#include <optional>
#include <span>

#include "core/math.h"
#include "core/result.h"

namespace farfield::import {

constexpr const char* kLonLat = "EPSG:4326";

/// Maps points in place, from any thread. A point without an image becomes infinite.
using PointMap = std::function<void(std::span<dvec2>)>;
using Affine = glm::dmat3x2;

PointMap affineMap(const Affine& affine);
Affine inverted(const Affine& affine);
PointMap chained(PointMap first, PointMap second);
dvec2 mapped(const PointMap& map, dvec2 point);

/// Systems are an "EPSG:code", WKT or a PROJ string. Points are (east, north) or (lon, lat).
Result<PointMap> projection(const std::string& fromCrs, const std::string& toCrs);

Status checkCrs(const std::string& crs);
Error unknownCrs(const std::string& text);
Error outsideCrs(const std::string& name);

/// A coordinate system.
struct Crs {
  /// Its horizontal part, as `projection` takes it. Empty if it has no place on a globe.
  std::string text;
  /// For people.
  std::string name;
  /// Zero when the coordinates are angles.
  double metresPerUnit = 1;
  /// Of its vertical axis, if it has one.
  std::optional<double> heightUnit;
  bool pointsDown = false;
};

// Each platform has its own of the rest.

Result<Crs> crsOf(const std::string& text);

/// `projection`, between two systems that differ.
Result<PointMap> transformationOf(const std::string& fromCrs, const std::string& toCrs);

/// A system in true metres around `point` of `crs`, on the same body.
Result<std::string> tangentCrs(const std::string& crs, dvec2 point);

}  // namespace farfield::import
