#pragma once

#include "world/edits/shape.h"

/// What features do at a place. The twins of these are in terrain/edits/features.wgsl.
namespace farfield::world {

struct Foot {
  /// The share of the way along a segment, which may be beyond its ends; and the distance to the segment.
  double share, distance;
};
Foot footOn(dvec2 a, dvec2 b, dvec2 position);

/// How far ground that is `above` a finished surface moves, `outside` metres from it. Towards its full width a bank
/// steepens without bound, so it meets any slope.
double bankMove(double above, double outside, double width);

/// Metres from an area's outline: negative inside it.
double outsideArea(const Shape& area, dvec2 position);

/// The point of a road's centre line that is nearest to a place.
struct RoadPoint {
  const Shape* road = nullptr;
  /// Metres from the edge of its paving: negative on it.
  double outside = 1e30;
  float height = 0;
  /// The place in the road's own metres: to its right, and from its start.
  dvec2 onRoad{0};
  vec2 heading{0};
};

/// Of the roads whose order is under `before`. Where pavings overlap, the later road has the place.
RoadPoint nearestRoad(std::span<const Shape> shapes, dvec2 position, uint32_t before = UINT32_MAX);

/// The ground's height once the areas have been levelled, and once the roads have been laid. On cells of some `width`,
/// a road that is narrower than they are counts for its share.
double heightWithAreas(std::span<const Shape> shapes, dvec2 position, double height);
double heightWithRoads(std::span<const Shape> shapes, dvec2 position, double height, double width = 0);

}  // namespace farfield::world
