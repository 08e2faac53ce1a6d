#include "editor/features/road.h"

#include <algorithm>

namespace farfield::editor {
namespace {

using world::ShapePoint, world::snapped;

/// In metres: the steps along the curve, and how far what is stored may stray from it.
constexpr double kStep = 2, kTolerance = 0.03;
/// The ground is sounded at every so many steps.
constexpr size_t kStepsPerSounding = 3;
/// Stretches of at most this many steps are simplified one by one, so that moving a point changes the road only near
/// it.
constexpr size_t kStepsPerStretch = 24;
/// In metres above the water.
constexpr double kCauseway = 0.8;

struct Curve {
  std::vector<ShapePoint> points;
  /// For each: the steps since the last of the road's own points.
  std::vector<size_t> steps;
};

/// A cubic between each two points, which leaves each halfway between the directions of its neighbours.
Curve curveThrough(const std::vector<dvec2>& points) {
  const size_t spans = points.size() - 1;
  const bool loop = spans > 2 && glm::distance(points.front(), points.back()) < kStep / 4;
  const auto chord = [&](size_t span) { return points[span + 1] - points[span]; };
  // Beside a short span, a long one turns quickly and does not swing wide.
  const auto tangent = [&](size_t own, std::optional<size_t> other) {
    const dvec2 sum = glm::normalize(chord(own)) + glm::normalize(chord(other.value_or(own)));
    const double length = std::min(glm::length(chord(own)), 2 * glm::length(chord(other.value_or(own))));
    return glm::normalize(glm::length(sum) > 1e-3 ? sum : chord(own)) * length;
  };
  Curve curve;
  for (size_t span = 0; span < spans; ++span) {
    const dvec2 start = tangent(span, span > 0 || loop ? std::optional((span + spans - 1) % spans) : std::nullopt);
    const dvec2 end = tangent(span, span + 1 < spans || loop ? std::optional((span + 1) % spans) : std::nullopt);
    const dvec2 square = 3.0 * chord(span) - 2.0 * start - end, cube = start + end - 2.0 * chord(span);
    const bool straight = glm::length(square) + glm::length(cube) < kTolerance;
    const auto count = size_t(std::max(std::ceil(glm::length(chord(span)) / kStep), straight ? 1.0 : 8.0));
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

/// The ground across the road at one of its steps.
struct Sounding {
  size_t step;
  double along;
  /// What the road would like to be at, and the lowest and highest ground under it.
  double wanted, low, high;
};

std::vector<Sounding> sound(const Curve& curve, double halfWidth, Land& land) {
  std::vector<Sounding> soundings;
  for (size_t i = 0; i < curve.points.size(); ++i) {
    if (curve.steps[i] % kStepsPerSounding != 0) continue;
    const ShapePoint& point = curve.points[i];
    const dvec2 aside = dvec2(-point.heading.y, point.heading.x) * (halfWidth + wgsl::kShoulder);
    const auto heightAt = [&](dvec2 position) { return land.height(position, 0, Land::Stage::Areas); };
    const double middle = heightAt(point.at);
    const auto [low, high] = std::minmax({middle, heightAt(point.at - aside), heightAt(point.at + aside)});
    soundings.push_back({i, point.along, std::max(middle, land.waterLevel(point.at) + kCauseway), low, high});
  }
  return soundings;
}

double fading(double share) { return share < 1 ? (1 - share * share) * (1 - share * share) : 0; }

/// At each step, the straight line that best fits the soundings within `reach`, the nearest counting most.
std::vector<double> smoothed(const Curve& curve, std::span<const Sounding> soundings, double reach) {
  std::vector<double> heights;
  for (const ShapePoint& point : curve.points) {
    while (soundings.size() > 1 && soundings.front().along < point.along - reach) soundings = soundings.subspan(1);
    dvec3 moments(1e-12, 0, 1e-9);
    dvec2 sums(0);
    const double base = soundings.front().wanted;
    for (const Sounding& sounding : soundings) {
      const double ahead = sounding.along - point.along, weight = fading(std::abs(ahead) / reach);
      if (ahead > reach) break;
      moments += weight * dvec3(1, ahead, ahead * ahead);
      sums += weight * (sounding.wanted - base) * dvec2(1, ahead);
    }
    heights.push_back(base +
                      (sums.x * moments.z - sums.y * moments.y) / (moments.x * moments.z - moments.y * moments.y));
  }
  return heights;
}

/// Moves the steps that have a pin to its height, and eases those within `reach` of them along.
void pin(const Curve& curve, const std::vector<std::optional<double>>& pins, double reach,
         std::vector<double>& heights) {
  for (size_t first = 0, last = 1; last < pins.size(); ++last) {
    if (!pins[last]) continue;
    const double from = curve.points[first].along, to = curve.points[last].along,
                 span = std::min(reach, to - from) + 1e-9;
    const double before = pins[first].value_or(0) - heights[first], after = pins[last].value_or(0) - heights[last];
    for (size_t i = first + 1; i < last; ++i) {
      heights[i] += before * glm::smoothstep(span, 0.0, curve.points[i].along - from) +
                    after * glm::smoothstep(span, 0.0, to - curve.points[i].along);
    }
    first = last;
  }
  for (size_t i = 0; i < pins.size(); ++i) heights[i] = pins[i].value_or(heights[i]);
}

ShapePoint stored(ShapePoint point, double height) {
  point.at = {snapped(point.at.x, world::kPlaceStep), snapped(point.at.y, world::kPlaceStep)};
  point.height = float(snapped(height, world::kHeightStep));
  point.along = snapped(point.along, world::kPlaceStep);
  point.heading = {snapped(point.heading.x, world::kHeadingStep), snapped(point.heading.y, world::kHeadingStep)};
  return point;
}

}  // namespace

float storedDepth(double metres) {
  return float(std::min<double>(std::ceil(metres / world::kDepthStep - 0.05) * world::kDepthStep,
                                world::kDeepestEarthwork)) +
         0.0f;
}

Region farthestReachOf(const edits::Road& road) {
  const std::vector<dvec2> points = cornersOf(road.path, false);
  Region all{points.front(), points.front()};
  for (size_t i = 1; i < points.size(); ++i) {
    const Region span{glm::min(points[i - 1], points[i]), glm::max(points[i - 1], points[i])};
    all = world::hullOf(all, world::widened(span, dvec2(glm::length(span.size()) / 3)));
  }
  return world::widened(all, dvec2(road.width + wgsl::kShoulder + world::bankWidth(world::kDeepestEarthwork)));
}

world::Shape gradeRoad(const edits::Road& road, uint32_t order, Land& land) {
  world::Shape shape{.kind = world::Shape::Kind::Road,
                     .order = order,
                     .halfWidth = float(snapped(road.width / 2, world::kPlaceStep)),
                     .graded = true};
  Curve curve = curveThrough(cornersOf(road.path, false));
  std::vector<ShapePoint>& points = curve.points;
  const std::vector<Sounding> soundings = sound(curve, shape.halfWidth, land);
  // A wider road is graded over a longer stretch.
  const double reach = std::clamp(14 * road.width, 20.0, 140.0);
  std::vector<double> heights = smoothed(curve, soundings, reach);

  std::vector<std::optional<double>> pins(points.size());
  pins.front() = soundings.front().wanted;
  pins.back() = soundings.back().wanted;
  for (size_t i = 0; i < points.size(); ++i) {
    const world::RoadPoint met = world::nearestRoad(land.shapesAt(points[i].at), points[i].at, order);
    if (met.outside < kStep / 2) pins[i] = met.height;
  }
  pin(curve, pins, reach, heights);

  for (size_t i = 0; i < soundings.size(); ++i) {
    const double height = heights[soundings[i].step];
    const float depth = storedDepth(std::max(height - soundings[i].low, soundings[i].high - height));
    for (size_t step = soundings[i > 0 ? i - 1 : 0].step; step <= soundings[std::min(i + 1, soundings.size() - 1)].step;
         ++step) {
      points[step].depth = std::max(points[step].depth, depth);
    }
  }

  world::Shape stretch = shape;
  for (size_t i = 0; i < points.size(); ++i) {
    stretch.points.push_back(stored(points[i], heights[i]));
    if (i == 0 || curve.steps[i] % kStepsPerStretch != 0) continue;
    const std::vector<ShapePoint> kept = simplified(stretch, kTolerance).points;
    if (!shape.points.empty()) shape.points.pop_back();
    shape.points.insert(shape.points.end(), kept.begin(), kept.end());
    stretch.points = {kept.back()};
  }
  return shape;
}

}  // namespace farfield::editor
