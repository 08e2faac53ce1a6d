#include "editor/features/curve.h"

#include <algorithm>

namespace farfield::editor {
namespace {

using world::ShapePoint, world::snapped;

/// Stretches of at most this many steps are simplified one by one, so that moving a point changes the line only near
/// it.
constexpr size_t kStepsPerStretch = 24;

ShapePoint stored(ShapePoint point, double height) {
  point.at = {snapped(point.at.x, world::kPlaceStep), snapped(point.at.y, world::kPlaceStep)};
  point.height = float(snapped(height, world::kHeightStep));
  point.along = snapped(point.along, world::kPlaceStep);
  point.heading = {snapped(point.heading.x, world::kHeadingStep), snapped(point.heading.y, world::kHeadingStep)};
  return point;
}

}  // namespace

Curve curveThrough(const std::vector<dvec2>& points, double tolerance) {
  const size_t spans = points.size() - 1;
  const bool loop = spans > 2 && glm::distance(points.front(), points.back()) < kCurveStep / 4;
  const auto chord = [&](size_t span) { return points[span + 1] - points[span]; };
  // Beside a short span, a long one turns quickly and does not swing wide.
  const auto tangent = [&](size_t own, std::optional<size_t> other) {
    const dvec2 sum = glm::normalize(chord(own)) + glm::normalize(chord(other.value_or(own)));
    const double length = std::min(glm::length(chord(own)), 2 * glm::length(chord(other.value_or(own))));
    return glm::normalize(glm::length(sum) > 1e-3 ? sum : chord(own)) * length;
  };
  // A chord strays from a bend by the square of its length.
  const double longest = kCurveStep * std::sqrt(tolerance / kCurveTolerance);
  Curve curve{.tolerance = tolerance};
  for (size_t span = 0; span < spans; ++span) {
    const dvec2 start = tangent(span, span > 0 || loop ? std::optional((span + spans - 1) % spans) : std::nullopt);
    const dvec2 end = tangent(span, span + 1 < spans || loop ? std::optional((span + 1) % spans) : std::nullopt);
    const dvec2 square = 3.0 * chord(span) - 2.0 * start - end, cube = start + end - 2.0 * chord(span);
    const bool straight = glm::length(square) + glm::length(cube) < tolerance;
    const auto count = size_t(std::max(std::ceil(glm::length(chord(span)) / longest), straight ? 1.0 : 8.0));
    for (size_t step = 0; step < count + (span + 1 == spans ? 1 : 0); ++step) {
      const double t = double(step) / double(count);
      const dvec2 at = points[span] + t * (start + t * (square + t * cube)),
                  rate = start + t * (2.0 * square + 3 * t * cube);
      const dvec2 heading = glm::normalize(glm::length(rate) > 1e-9 ? rate : chord(span));
      const double along =
          curve.points.empty() ? 0 : curve.points.back().along + glm::distance(at, curve.points.back().at);
      curve.points.push_back({.at = at, .along = along, .heading = heading});
      curve.steps.push_back(step % count);
    }
  }
  return curve;
}

void storeCurve(const Curve& curve, std::span<const double> heights, world::Shape& shape) {
  const std::vector<ShapePoint>& points = curve.points;
  world::Shape stretch = shape;
  for (size_t i = 0; i < points.size(); ++i) {
    stretch.points.push_back(stored(points[i], heights[i]));
    if (i == 0 || (curve.steps[i] % kStepsPerStretch != 0 && i + 1 < points.size())) continue;
    const std::vector<ShapePoint> kept = simplified(stretch, curve.tolerance).points;
    if (!shape.points.empty()) shape.points.pop_back();
    shape.points.insert(shape.points.end(), kept.begin(), kept.end());
    stretch.points = {kept.back()};
  }
}

float storedDepth(double metres) {
  return float(std::min<double>(std::ceil(metres / world::kDepthStep - 0.05) * world::kDepthStep,
                                world::kDeepestEarthwork)) +
         0.0f;
}

Region farthestReachOf(const std::vector<edits::Place>& path, double width) {
  const std::vector<dvec2> points = cornersOf(path, false);
  Region all{points.front(), points.front()};
  for (size_t i = 1; i < points.size(); ++i) {
    const Region span{glm::min(points[i - 1], points[i]), glm::max(points[i - 1], points[i])};
    all = world::hullOf(all, world::widened(span, dvec2(glm::length(span.size()) / 3)));
  }
  return world::widened(all, dvec2(width + wgsl::kShoulder + world::bankWidth(world::kDeepestEarthwork)));
}

}  // namespace farfield::editor
