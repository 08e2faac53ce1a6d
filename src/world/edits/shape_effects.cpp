#include "world/edits/shape_effects.h"

#include <algorithm>

namespace farfield::world {

Foot footOn(dvec2 a, dvec2 b, dvec2 position) {
  const dvec2 along = b - a, from = position - a;
  const double share = glm::dot(from, along) / std::max(glm::dot(along, along), 1e-12);
  return {share, glm::length(from - along * std::clamp(share, 0.0, 1.0))};
}

double bankMove(double above, double outside, double width) {
  const double room = 1 - outside * outside / (width * width);
  if (room <= 0) return 0;
  const double allowed = wgsl::kBankGradient * outside * outside / ((outside + 0.3) * room);
  return std::clamp(above, -allowed, allowed) - above;
}

double outsideArea(const Shape& area, dvec2 position) {
  double nearest = 1e30;
  bool inside = false;
  dvec2 a = area.points.back().at;
  for (const ShapePoint& point : area.points) {
    const dvec2 b = point.at, from = position - a, along = b - a;
    nearest = std::min(nearest, footOn(a, b, position).distance);
    inside ^= (a.y > position.y) != (b.y > position.y) && (from.x * along.y < from.y * along.x) == (along.y > 0);
    a = b;
  }
  return inside ? -nearest : nearest;
}

RoadPoint nearestRoad(std::span<const Shape> shapes, dvec2 position, uint32_t before) {
  RoadPoint nearest;
  for (const Shape& road : shapes) {
    if (!road.isRoad() || road.order >= before) continue;
    for (size_t i = 1; i < road.points.size(); ++i) {
      const ShapePoint &a = road.points[i - 1], &b = road.points[i];
      const Foot foot = footOn(a.at, b.at, position);
      const double outside = foot.distance - road.halfWidth;
      const bool covers = outside < 0 && nearest.road && nearest.road->order != road.order;
      if (outside >= nearest.outside && !covers) continue;
      // Measured between the lines square to the curve at its ends, the place runs on from segment to segment.
      const double past = glm::dot(position - a.at, dvec2(a.heading)),
                   left = glm::dot(b.at - position, dvec2(b.heading));
      const double share = past / std::max(past + left, 1e-3);
      const vec2 heading = glm::mix(a.heading, b.heading, float(std::clamp(share, 0.0, 1.0)));
      const double right = glm::dot(position - glm::mix(a.at, b.at, share), dvec2(-heading.y, heading.x));
      nearest = {&road,
                 outside,
                 float(a.height + (b.height - a.height) * foot.share),
                 {right, a.along + (b.along - a.along) * share},
                 heading};
    }
  }
  return nearest;
}

double heightWithAreas(std::span<const Shape> shapes, dvec2 position, double height) {
  for (const Shape& area : shapes) {
    if (!area.isArea()) break;
    if (!area.graded) continue;
    const ShapePoint& level = area.points.front();
    height += bankMove(height - level.height, std::max(outsideArea(area, position), 0.0), bankWidth(level.depth));
  }
  return height;
}

double heightWithRoads(std::span<const Shape> shapes, dvec2 position, double height, double width) {
  double moves = 0, weights = 0;
  for (const Shape& road : shapes) {
    if (!road.isRoad() || !road.graded) continue;
    for (size_t i = 1; i < road.points.size(); ++i) {
      const ShapePoint &a = road.points[i - 1], &b = road.points[i];
      const Foot foot = footOn(a.at, b.at, position);
      const auto depth = float(a.depth + (b.depth - a.depth) * std::clamp(foot.share, 0.0, 1.0));
      const double outside = std::max(foot.distance - road.halfWidth - wgsl::kShoulder, 0.0), bank = bankWidth(depth);
      if (outside >= bank) continue;
      // Each segment has its say, the nearest by far the most. So junctions and hairpins meet without a step.
      double weight = (1 - outside / bank) / (outside + 0.5);
      for (int squaring = 0; squaring < 3; ++squaring) weight *= weight;
      const double shown = std::min(2 * (road.halfWidth + 1 + depth) / std::max(width, 1.0), 1.0);
      moves += weight * shown * bankMove(height - (a.height + (b.height - a.height) * foot.share), outside, bank);
      weights += weight;
    }
  }
  return weights > 0 ? height + moves / weights : height;
}

}  // namespace farfield::world
