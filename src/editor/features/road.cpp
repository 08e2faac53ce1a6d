#include "editor/features/road.h"

#include <algorithm>

namespace farfield::editor {
namespace {

using world::ShapePoint, world::snapped;

/// The ground is sounded at every so many steps.
constexpr size_t kStepsPerSounding = 3;
/// In metres above the water.
constexpr double kCauseway = 0.8;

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
    const auto heightAt = [&](dvec2 position) { return land.height(position, 0, Land::Stage::Rivers); };
    const double middle = heightAt(point.at);
    const auto [low, high] = std::minmax({middle, heightAt(point.at - aside), heightAt(point.at + aside)});
    soundings.push_back({i, point.along, std::max(middle, land.waterLevel(point.at, middle) + kCauseway), low, high});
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

}  // namespace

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
    if (met.outside < kCurveStep / 2) pins[i] = met.height;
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

  storeCurve(curve, heights, shape);
  return shape;
}

}  // namespace farfield::editor
