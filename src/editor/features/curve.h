#pragma once

#include "editor/list/fields.h"
#include "world/edits/shape.h"

/// The lines that roads and rivers follow.
namespace farfield::editor {

/// How many metres what is stored may stray from a curve, and at that tolerance the most metres between its points.
constexpr double kCurveTolerance = 0.03, kCurveStep = 2;

struct Curve {
  std::vector<world::ShapePoint> points;
  /// For each: the steps since the last of the line's own points.
  std::vector<size_t> steps;
  double tolerance = kCurveTolerance;
};

/// A cubic between each two points, which leaves each halfway between the directions of its neighbours.
Curve curveThrough(const std::vector<dvec2>& points, double tolerance = kCurveTolerance);

/// Gives a shape as few of the curve's points as keep to it, at these heights.
void storeCurve(const Curve& curve, std::span<const double> heights, world::Shape& shape);

/// A depth of cut or fill, as a site holds it.
float storedDepth(double metres);

/// Holds all that such a line can change, whatever the ground.
Region farthestReachOf(const std::vector<edits::Place>& path, double width);

}  // namespace farfield::editor
