#include "editor/features/road.h"

#include <algorithm>
#include <utility>

namespace farfield::editor {
namespace {

using world::ShapePoint, world::snapped;

/// The ground is sounded at every so many steps.
constexpr size_t kStepsPerSounding = 3;
/// In metres: the least that a deck is above the water, and under a deck for another road to pass beneath.
constexpr double kFreeboard = 1, kUnderpass = 3;
/// How high a bridge lifts its deck over a road, where its ramps have room.
constexpr double kOverpass = 5.5;

/// The ground across the road at one of its steps.
struct Sounding {
  size_t step;
  double along;
  /// What the road would like to be at, and the lowest and highest ground under it.
  double wanted, low, high;
};

std::vector<Sounding> sound(const Curve& curve, std::span<const double> water, double halfWidth, Land& land) {
  std::vector<Sounding> soundings;
  for (size_t i = 0; i < curve.points.size(); ++i) {
    if (curve.steps[i] % kStepsPerSounding != 0) continue;
    const ShapePoint& point = curve.points[i];
    const dvec2 aside = dvec2(-point.heading.y, point.heading.x) * (halfWidth + wgsl::kShoulder);
    const auto heightAt = [&](dvec2 position) { return land.height(position, 0, Land::Stage::Rivers); };
    const double middle = heightAt(point.at);
    const auto [low, high] = std::minmax({middle, heightAt(point.at - aside), heightAt(point.at + aside)});
    soundings.push_back({i, point.along, std::max(middle, water[i] + kFreeboard), low, high});
  }
  return soundings;
}

/// A road that crosses a river keeps to the height of the land that the river has cut through.
void spanCuts(const Curve& curve, std::span<const double> water, Land& land, std::span<Sounding> soundings) {
  const auto raise = [&](Sounding& sounding) {
    const double uncut = land.height(curve.points[sounding.step].at, 0, Land::Stage::Lakes);
    return uncut > std::exchange(sounding.wanted, std::max(sounding.wanted, uncut));
  };
  for (size_t i = 1; i < soundings.size(); ++i) {
    const auto under = water.subspan(soundings[i - 1].step, soundings[i].step - soundings[i - 1].step);
    if (!std::isfinite(std::ranges::max(under))) continue;
    for (size_t back = i; back > 0 && raise(soundings[back - 1]);) --back;
    for (size_t on = i; on < soundings.size() && raise(soundings[on]); ++on) continue;
  }
}

/// A bridge keeps to the line between its ends, unless the ground is higher.
void spanStraight(std::span<Sounding> soundings) {
  const Sounding first = soundings.front(), last = soundings.back();
  for (Sounding& sounding : soundings) {
    sounding.wanted =
        std::max(sounding.wanted, glm::mix(first.wanted, last.wanted, sounding.along / std::max(last.along, 1e-9)));
  }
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

/// Takes the pins off each stretch where a bridge is high enough to pass over an earlier road, or has room to climb
/// over it. Gives those roads' heights, and minus infinity elsewhere.
std::vector<double> passOverRoads(const Curve& curve, std::span<const double> heights,
                                  std::vector<std::optional<double>>& pins) {
  // On a longer stretch the two run together.
  constexpr double kWidestCrossing = 40;
  const std::vector<ShapePoint>& points = curve.points;
  std::vector<double> below(pins.size(), -INFINITY);
  for (size_t first = 0, last = 0; first < pins.size(); first = ++last) {
    if (!pins[first]) continue;
    while (last + 1 < pins.size() && pins[last + 1]) ++last;
    const double room = std::min(points[first].along, points.back().along - points[last].along);
    const double above = heights[(first + last) / 2] - pins[(first + last) / 2].value_or(0);
    const bool climbs = above > -kUnderpass && kOverpass - above < room * kSteepestHump &&
                        points[last].along - points[first].along < kWidestCrossing;
    if (room <= 0 || (above < kUnderpass && !climbs)) continue;
    for (size_t i = first; i <= last; ++i) below[i] = std::exchange(pins[i], std::nullopt).value_or(0);
  }
  return below;
}

/// Adds the road between two steps, if it has any length.
void appendRun(const Course& course, size_t first, size_t last, world::Shape run, std::vector<world::Shape>& runs) {
  if (last <= first) return;
  Curve part;
  for (size_t i = first; i <= last; ++i) {
    part.points.push_back(course.curve.points[i]);
    part.steps.push_back(course.curve.steps[i]);
    if (!run.graded) part.points.back().depth = 0;
  }
  storeCurve(part, course.heights.subspan(first), run);
  runs.push_back(std::move(run));
}

/// Under a bridge the road only keeps plants off. Its level ground runs on a little under each end, and is paved there.
GradedRoad cutAtBridges(const Course& course, Land& land) {
  world::Shape apron = course.road;
  apron.graded = false;
  world::Shape spanned = apron;
  spanned.material = -1;
  const auto apronSteps = size_t(std::ceil((course.road.halfWidth + wgsl::kShoulder) / kCurveStep));
  GradedRoad road;
  size_t step = 0;
  for (const auto [first, last] : crossingsOf(course, land)) {
    size_t from = first, to = last;
    while (from < std::min(first + apronSteps, last) && !std::isfinite(course.water[from + 1])) ++from;
    while (to > from && to + apronSteps > last && !std::isfinite(course.water[to - 1])) --to;
    appendRun(course, step, first, course.road, road.runs);
    appendRun(course, first, from, apron, road.runs);
    appendRun(course, from, to, spanned, road.runs);
    appendRun(course, to, last, apron, road.runs);
    appendBays(course, {first, last}, land, road.bays);
    step = last;
  }
  appendRun(course, step, course.heights.size() - 1, course.road, road.runs);
  return road;
}

}  // namespace

GradedRoad gradeRoad(const edits::Road& road, uint32_t order, int material, const RoadAt& earlierRoad, Land& land) {
  const world::Shape shape{.kind = world::Shape::Kind::Road,
                           .order = order,
                           .material = material,
                           .halfWidth = float(snapped(road.width / 2, world::kPlaceStep)),
                           .graded = true};
  Curve curve = curveThrough(cornersOf(road.path, false));
  std::vector<ShapePoint>& points = curve.points;
  const std::vector<double> water = waterAlong(curve, land);
  std::vector<Sounding> soundings = sound(curve, water, shape.halfWidth, land);
  spanCuts(curve, water, land, soundings);
  if (road.bridge) spanStraight(soundings);
  // A wider road is graded over a longer stretch.
  const double reach = std::clamp(14 * road.width, 20.0, 140.0);
  std::vector<double> heights = smoothed(curve, soundings, reach);

  std::vector<std::optional<double>> pins(points.size());
  pins.front() = soundings.front().wanted;
  pins.back() = soundings.back().wanted;
  for (size_t i = 0; i < points.size(); ++i) {
    const world::RoadPoint met = earlierRoad(points[i].at);
    if (met.outside < kCurveStep / 2 && (met.road->graded || met.height < heights[i] + kUnderpass))
      pins[i] = met.height;
  }
  const std::vector<double> roadsBelow = road.bridge ? passOverRoads(curve, heights, pins) : std::vector<double>();
  pin(curve, pins, reach, heights);
  humpOver(curve, water, 0, pins, heights);
  if (road.bridge) humpOver(curve, roadsBelow, kOverpass, pins, heights);

  for (size_t i = 0; i < soundings.size(); ++i) {
    const double height = heights[soundings[i].step];
    const float depth = storedDepth(std::max(height - soundings[i].low, soundings[i].high - height));
    for (size_t step = soundings[i > 0 ? i - 1 : 0].step; step <= soundings[std::min(i + 1, soundings.size() - 1)].step;
         ++step) {
      points[step].depth = std::max(points[step].depth, depth);
    }
  }

  return cutAtBridges({curve, heights, water, shape, road.bridge, roadsBelow}, land);
}

}  // namespace farfield::editor
