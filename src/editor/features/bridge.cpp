#include "editor/features/bridge.h"

#include <algorithm>

namespace farfield::editor {
namespace {

using world::ShapePoint, world::snapped;

/// In metres. A bank that would be higher is more arches, and no pier is higher than the second.
constexpr double kHighestApproach = 5, kHighestPier = 300;

bool isWet(double level) { return std::isfinite(level); }

double waterAt(dvec2 position, Land& land) {
  return land.waterLevel(position, land.height(position, 0, Land::Stage::Rivers));
}

/// The lowest and highest ground across the road.
dvec2 groundAcross(const ShapePoint& point, double halfWidth, Land& land) {
  const dvec2 aside = dvec2(-point.heading.y, point.heading.x) * (halfWidth + wgsl::kShoulder);
  const auto heightAt = [&](dvec2 position) { return land.height(position, 0, Land::Stage::Rivers); };
  const auto [low, high] = std::minmax({heightAt(point.at - aside), heightAt(point.at), heightAt(point.at + aside)});
  return {low, high};
}

/// Whether the bank around the end of a road at this step would reach water of that level.
bool spills(const Course& course, size_t step, double level, Land& land) {
  constexpr double kDiagonal = std::numbers::sqrt2 / 2;
  const ShapePoint& point = course.curve.points[step];
  const double toe = course.road.halfWidth + wgsl::kShoulder +
                     std::clamp(0.4 + (course.heights[step] - level) / wgsl::kBankGradient, 0.4, kBridgeLookout - 6);
  const dvec2 ahead = dvec2(point.heading) * toe, aside(-ahead.y, ahead.x);
  const std::array ways{ahead, aside, kDiagonal * (ahead + aside), kDiagonal * (ahead - aside)};
  return std::ranges::any_of(
      ways, [&](dvec2 way) { return isWet(waterAt(point.at + way, land)) || isWet(waterAt(point.at - way, land)); });
}

/// The step at which a bridge can end, going one way from the last that is over water.
size_t abutmentFrom(const Course& course, size_t shore, bool forwards, Land& land) {
  constexpr double kLongestSetback = 40;
  const std::vector<ShapePoint>& points = course.curve.points;
  const double level = course.water[shore], cap = course.road.halfWidth + wgsl::kShoulder;
  std::optional<double> buriedFrom;
  size_t step = shore;
  while (forwards ? step + 1 < points.size() : step > 0) {
    step = forwards ? step + 1 : step - 1;
    if (isWet(course.water[step])) break;
    const double gone = std::abs(points[step].along - points[shore].along);
    const double fill = course.heights[step] - groundAcross(points[step], course.road.halfWidth, land).y;
    if (fill < 0 && !buriedFrom) buriedFrom = gone;
    // The road's own cut runs on for its half width, and no farther.
    if (buriedFrom && gone + kCurveStep > *buriedFrom + cap) break;
    const double toe = cap + (course.heights[step] - level) / wgsl::kBankGradient;
    if (fill < kHighestApproach && (gone > kLongestSetback || (gone > toe && !spills(course, step, level, land))))
      break;
  }
  return step;
}

/// With its height.
ShapePoint pointAlong(const Course& course, double along) {
  const std::vector<ShapePoint>& points = course.curve.points;
  const auto i = size_t(std::ranges::lower_bound(points.begin() + 1, points.end() - 1, along, {}, &ShapePoint::along) -
                        points.begin());
  const ShapePoint &a = points[i - 1], &b = points[i];
  const double share = (along - a.along) / std::max(b.along - a.along, 1e-9);
  return {.at = glm::mix(a.at, b.at, share),
          .height = float(glm::mix(course.heights[i - 1], course.heights[i], share)),
          .along = along,
          .heading = glm::mix(a.heading, b.heading, float(share))};
}

/// All but its piers and its arch. `ends` are metres along the road.
world::Bay bayBetween(const Course& course, dvec2 ends, Land& land) {
  const auto count = size_t(std::ceil((ends.y - ends.x) / kCurveStep));
  Curve deck;
  std::vector<double> heights;
  double lowest = INFINITY;
  for (size_t i = 0; i <= count; ++i) {
    const ShapePoint point = pointAlong(course, glm::mix(ends.x, ends.y, double(i) / double(count)));
    deck.points.push_back(point);
    deck.steps.push_back(1);
    heights.push_back(point.height);
    // With room for the prows of its piers.
    lowest = std::min({lowest, groundAcross(point, course.road.halfWidth + 2.5, land).x, double(point.height)});
  }
  world::Shape line = course.road;
  storeCurve(deck, heights, line);
  // From afar the ground's mesh may sag under the true bed.
  const double foot = std::max(lowest - 1.5, heights.front() - kHighestPier);
  return {std::move(line.points), line.halfWidth, line.material, float(snapped(foot, world::kHeightStep))};
}

/// Of the numbers of arches near `wanted` that share `open` evenly, the first that sets no pier on a road.
int archesClearOfRoads(const Course& course, dvec2 open, int wanted) {
  constexpr double kPierAndMargin = 1.5;
  const auto blocks = [&](int count) {
    const double pitch = (open.y - open.x) / count;
    for (size_t i = 0; i < course.roadsBelow.size(); ++i) {
      const double along = course.curve.points[i].along - open.x, pier = std::round(along / pitch);
      if (std::isfinite(course.roadsBelow[i]) && pier > 0 && pier < count &&
          std::abs(along - pier * pitch) < kPierAndMargin)
        return true;
    }
    return false;
  };
  for (const int more : {0, 1, -1, 2, -2, 3, -3}) {
    if (wanted + more > 0 && !blocks(wanted + more)) return wanted + more;
  }
  return wanted;
}

world::Solid solidOf(world::Bay bay, uint32_t order) {
  const ShapePoint &a = bay.deck.front(), &b = bay.deck.back();
  const dvec2 middle = (a.at + b.at) / 2.0;
  const dvec3 position(snapped(middle.x, world::kPlaceStep), snapped((a.height + bay.foot) / 2, world::kPlaceStep),
                       snapped(middle.y, world::kPlaceStep));
  double radius = 0;
  for (const ShapePoint& point : bay.deck) {
    const double aside = glm::distance(point.at, middle) + bay.halfWidth + 3;
    const double up = std::max(point.height + 1.5 - position.y, position.y - bay.foot);
    radius = std::max(radius, std::sqrt(aside * aside + up * up));
  }
  return {order, {}, position, float(std::min<double>(std::ceil(radius), world::kLargestSolid)), std::move(bay)};
}

}  // namespace

std::vector<double> waterAlong(const Curve& curve, Land& land) {
  std::vector<double> levels;
  for (const ShapePoint& point : curve.points) {
    // A brook may run between two steps.
    const world::InlandWater near = world::inlandWaterAt(land.shapesAt(point.at), point.at, INFINITY);
    const bool beside = near.river && near.outside < kCurveStep / 2;
    levels.push_back(std::max(waterAt(point.at, land), beside ? near.level : -INFINITY));
  }
  return levels;
}

void humpOver(const Curve& curve, std::span<const double> levels, double least,
              std::span<const std::optional<double>> pins, std::vector<double>& heights) {
  const std::vector<ShapePoint>& points = curve.points;
  std::vector<double> pinned, lifts(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    if (pins[i]) pinned.push_back(points[i].along);
  }
  for (size_t first = 0, last = 0; first < points.size(); first = ++last) {
    if (!std::isfinite(levels[first])) continue;
    while (last + 1 < points.size() && std::isfinite(levels[last + 1])) ++last;
    const double from = points[first].along, to = points[last].along;
    const double clearance = std::max(std::min(1 + 0.2 * (to - from), 4.5), least);
    double lift = 0;
    for (size_t i = first; i <= last; ++i) lift = std::max(lift, levels[i] + clearance - heights[i]);
    if (lift <= 0) continue;
    const double ramp = std::max(lift / kHumpGradient, 8.0);
    for (auto point = std::ranges::lower_bound(points, from - ramp, {}, &ShapePoint::along);
         point != points.end() && point->along < to + ramp; ++point) {
      const auto next = std::ranges::lower_bound(pinned, point->along);
      const double free = std::min(next == pinned.end() ? INFINITY : *next - point->along,
                                   next == pinned.begin() ? INFINITY : point->along - *(next - 1));
      double& own = lifts[size_t(point - points.begin())];
      own = std::max(own, lift * glm::smoothstep(ramp, 0.0, std::max(from - point->along, point->along - to)) *
                              glm::smoothstep(0.0, lift / kSteepestHump, free));
    }
  }
  for (size_t i = 0; i < points.size(); ++i) heights[i] += lifts[i];
}

std::vector<Crossing> crossingsOf(const Course& course, Land& land) {
  std::vector<Crossing> crossings;
  const std::span<const double> water = course.water;
  if (course.viaduct) {
    constexpr double kLowestViaduct = 2;
    for (size_t i = 0; i < water.size(); ++i) {
      if (course.heights[i] > land.height(course.curve.points[i].at, 0, Land::Stage::Rivers) + kLowestViaduct)
        return {{0, water.size() - 1}};
    }
  }
  for (size_t first = 0, last = 0; first < water.size(); first = ++last) {
    if (!isWet(water[first])) continue;
    while (last + 1 < water.size() && isWet(water[last + 1])) ++last;
    const Crossing own{abutmentFrom(course, first, false, land), abutmentFrom(course, last, true, land)};
    if (crossings.empty() || own.first > crossings.back().last + 1) crossings.push_back(own);
    crossings.back().last = std::max(crossings.back().last, own.last);
  }
  return crossings;
}

void appendBays(const Course& course, Crossing crossing, Land& land, world::SolidList& solids) {
  const std::vector<ShapePoint>& points = course.curve.points;
  const dvec2 ends(points[crossing.first].along, points[crossing.last].along);
  // Arches span the water, and the land that lies well under the deck and clear of the banks at its ends.
  const double bank = course.road.halfWidth + 4;
  dvec2 open(INFINITY, -INFINITY);
  double level = -INFINITY, headroom = 0;
  for (size_t i = crossing.first; i <= crossing.last; ++i) {
    const double along = points[i].along, water = course.water[i];
    const double room =
        course.heights[i] - (isWet(water) ? water : groundAcross(points[i], course.road.halfWidth, land).y);
    if (!isWet(water) && (room < 3 || along < ends.x + bank || along > ends.y - bank)) continue;
    open = {std::min(open.x, along - kCurveStep / 2), std::max(open.y, along + kCurveStep / 2)};
    level = std::max(level, water);
    headroom = std::max(headroom, room);
  }
  const double abutment = std::min(0.8, (ends.y - ends.x) / 4);
  if (open.x > open.y) open = ends;
  open = glm::clamp(open, ends.x + abutment, ends.y - abutment);
  int count = std::max(int((open.y - open.x) / std::clamp(3.5 * headroom, 5.0, 24.0) + 0.6), 1);
  // Two arches would have their pier in midstream.
  if (count == 2) count = open.y - open.x < 7 * headroom ? 1 : 3;
  count = archesClearOfRoads(course, open, count);
  const double pitch = (open.y - open.x) / count, halfPier = std::clamp(0.07 * pitch, 0.4, 1.5);

  for (int i = 0; i < count && ends.y > ends.x; ++i) {
    const bool first = i == 0, last = i + 1 == count;
    const dvec2 own(first ? ends.x : open.x + i * pitch, last ? ends.y : open.x + (i + 1) * pitch);
    const dvec2 piers(first ? open.x - ends.x : halfPier, last ? ends.y - open.y : halfPier);
    const double middle = (own.x + piers.x + own.y - piers.y) / 2, half = own.y - piers.y - middle;
    const double crown =
        std::min(pointAlong(course, middle - half / 3).height, pointAlong(course, middle + half / 3).height) -
        std::min(0.42 + 0.03 * half, 0.9);
    world::Bay bay = bayBetween(course, own, land);
    bay.crown = float(snapped(std::max<double>(crown, bay.foot), world::kHeightStep));
    bay.springing = float(
        snapped(std::clamp<double>(std::min(std::max(level, crown - half), crown - half / 4), bay.foot, bay.crown),
                world::kHeightStep));
    bay.piers = {snapped(piers.x, world::kPlaceStep), snapped(piers.y, world::kPlaceStep)};
    bay.first = first;
    bay.last = last;
    solids.push_back(solidOf(std::move(bay), course.road.order));
  }
}

}  // namespace farfield::editor
