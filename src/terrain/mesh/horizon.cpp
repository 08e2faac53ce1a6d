#include "terrain/mesh/horizon.h"

namespace farfield::terrain {
namespace {

/// Rises with the angle from 0 to 4, without trigonometry.
float quarterTurns(float x, float z) {
  const float share = x / (std::abs(x) + std::abs(z));
  return z >= 0 ? 1 - share : 3 + share;
}

}  // namespace

Horizon::Horizon(float curvature) : curvature_(curvature) { slopes_.fill(-1e30f); }

Horizon::Extent Horizon::extentOf(const Bounds& bounds) {
  const vec2 low = xz(bounds.low), high = xz(bounds.high);
  const float nearest = glm::length(xz(bounds.nearest()));
  if (nearest < 1) return {};
  // The two corners of the outline.
  const vec2 first(low.y > 0    ? high.x
                   : high.y < 0 ? low.x
                   : low.x > 0  ? low.x
                                : high.x,
                   low.x > 0    ? low.y
                   : high.x < 0 ? high.y
                   : low.y > 0  ? low.y
                                : high.y);
  const vec2 last(low.y > 0 ? low.x : high.y < 0 ? high.x : first.x, low.x > 0 ? high.y : high.x < 0 ? low.y : first.y);
  const float from = quarterTurns(first.x, first.y), to = quarterTurns(last.x, last.y);
  return {from * kDirections / 4, (to < from - 1 ? to + 4 : to) * kDirections / 4, nearest,
          glm::length(glm::max(-low, high))};
}

bool Horizon::hides(const Bounds& bounds) const {
  // Most squares that show do so at their centre, which is quicker to test.
  const vec2 centre = (xz(bounds.low) + xz(bounds.high)) / 2.0f;
  const float squared = glm::dot(centre, centre);
  if (squared < 1) return false;
  const float towardsCentre = slopes_[int(quarterTurns(centre.x, centre.y) * kDirections / 4) & (kDirections - 1)];
  if (bounds.high.y - curvature_ * squared >= towardsCentre * std::sqrt(squared)) return false;

  const Extent extent = extentOf(bounds);
  if (extent.nearest == 0) return false;
  const float top = bounds.high.y - curvature_ * extent.nearest * extent.nearest;
  const float slope = top / (top > 0 ? extent.nearest : extent.farthest);
  for (int i = int(extent.first); i <= int(extent.last); ++i) {
    if (slope >= slopes_[i & (kDirections - 1)]) return false;
  }
  return true;
}

void Horizon::raise(const Bounds& bounds) {
  const Extent extent = extentOf(bounds);
  if (extent.nearest == 0) return;
  const float bottom = bounds.low.y - curvature_ * extent.farthest * extent.farthest;
  const float slope = bottom / (bottom > 0 ? extent.farthest : extent.nearest);
  for (int i = int(extent.first) + 1; i < int(extent.last); ++i) {
    float& known = slopes_[i & (kDirections - 1)];
    known = std::max(known, slope);
  }
}

}  // namespace farfield::terrain
