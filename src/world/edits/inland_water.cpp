#include "world/edits/inland_water.h"

#include <algorithm>

namespace farfield::world {
namespace {

/// The share of a river's depth that it has at a distance from its middle.
double fullness(const Shape& river, double distance) {
  return std::max(1 - distance * distance / (double(river.halfWidth) * river.halfWidth), 0.0);
}

double levelAlong(const ShapePoint& a, const ShapePoint& b, double share) {
  return a.height + (b.height - a.height) * std::clamp(share, 0.0, 1.0);
}

InlandWater riverAt(const Shape& river, dvec2 position, double ground) {
  size_t end = 1;
  Foot nearest{0, 1e30};
  for (size_t i = 1; i < river.points.size(); ++i) {
    const Foot foot = footOn(river.points[i - 1].at, river.points[i].at, position);
    if (foot.distance >= nearest.distance) continue;
    nearest = foot;
    end = i;
  }
  const ShapePoint &a = river.points[end - 1], &b = river.points[end];
  const double full = fullness(river, nearest.distance);
  const double fall = std::max<double>(a.height - b.height, 0) / std::max(glm::distance(a.at, b.at), 0.01);
  const double speed =
      std::min(wgsl::kSlowestCurrent + wgsl::kCurrentByFall * std::sqrt(fall), double(wgsl::kFastestCurrent));
  const vec2 heading = glm::mix(a.heading, b.heading, float(std::clamp(nearest.share, 0.0, 1.0)));
  // Where something else has cut the ground lower, as at a confluence, the water runs down over that.
  return {std::min(levelAlong(a, b, nearest.share), ground + river.bed * full), nearest.distance - river.halfWidth,
          heading * float(speed * (0.4 + 0.6 * full)), true};
}

}  // namespace

InlandWater inlandWaterAt(std::span<const Shape> shapes, dvec2 position, double ground) {
  InlandWater found;
  for (const Shape& shape : shapes) {
    if (!shape.isWater()) continue;
    const InlandWater own = shape.isLine() ? riverAt(shape, position, ground)
                                           : InlandWater{shape.points.front().height, outsideArea(shape, position)};
    const bool both = own.outside < 0 && found.outside < 0;
    if (both ? own.level > found.level + wgsl::kSameLevel : own.outside < found.outside) found = own;
  }
  return found;
}

double heightWithLakes(std::span<const Shape> shapes, dvec2 position, double height) {
  for (const Shape& lake : shapes) {
    if (lake.kind != Shape::Kind::Lake || !lake.graded) continue;
    const ShapePoint& level = lake.points.front();
    const double outside = outsideArea(lake, position), shelf = std::min(-outside / bankWidth(lake.bed), 1.0);
    if (lake.halfWidth > 0) {
      const double low = glm::smoothstep(0.0, 0.7, 1 - (height - level.height) / lake.halfWidth);
      height += std::min(level.height - lake.bed - height, 0.0) * std::max(shelf * (2 - shelf), 0.0) * low;
      continue;
    }
    height = outside < 0 ? std::min(height, level.height - lake.bed * shelf * (2 - shelf))
                         : height + std::min(bankMove(height - level.height, outside, bankWidth(level.depth)), 0.0);
  }
  return height;
}

double heightWithRivers(std::span<const Shape> shapes, dvec2 position, double height, double width) {
  double cut = 0, moves = 0, weights = 0;
  for (size_t run = 0; run < shapes.size(); ++run) {
    const Shape& river = shapes[run];
    if (river.kind != Shape::Kind::River || !river.graded) continue;
    for (size_t i = 1; i < river.points.size(); ++i) {
      const ShapePoint &a = river.points[i - 1], &b = river.points[i];
      const Foot foot = footOn(a.at, b.at, position);
      const auto depth = float(a.depth + (b.depth - a.depth) * std::clamp(foot.share, 0.0, 1.0));
      const double outside = std::max(foot.distance - river.halfWidth, 0.0), bank = bankWidth(depth);
      if (outside >= bank) continue;
      // The nearest segment has by far the most say, so that the pool under a fall does not eat into the cliff.
      double weight = (1 - outside / bank) * (river.halfWidth + 1) / (foot.distance + 0.1 * river.halfWidth + 0.1);
      for (int squaring = 0; squaring < 3; ++squaring) weight *= weight;
      const double move =
          bankMove(height - levelAlong(a, b, foot.share), outside, bank) - river.bed * fullness(river, foot.distance);
      moves += weight * std::min(move, 0.0) * std::min(2 * (river.halfWidth + 1 + depth) / std::max(width, 1.0), 1.0);
      weights += weight;
    }
    if (run + 1 < shapes.size() && shapes[run + 1].order == river.order) continue;
    cut = std::min(cut, moves / std::max(weights, 1e-36));
    moves = weights = 0;
  }
  return height + cut;
}

}  // namespace farfield::world
