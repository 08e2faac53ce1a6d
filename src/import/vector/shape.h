#pragma once

#include <span>
#include <vector>

#include "core/ring.h"

namespace farfield::import {

using Line = std::vector<dvec2>;

/// The last corner of a ring joins the first, and does not repeat it.
struct Polygon {
  Line outline;
  std::vector<Line> holes;
};

/// Most features have parts of one kind only.
struct Shape {
  Line points;
  std::vector<Line> lines;
  std::vector<Polygon> polygons;

  [[nodiscard]] bool empty() const { return points.empty() && lines.empty() && polygons.empty(); }

  /// Visits the points, each line and each ring.
  void forEachPart(auto&& visit) {
    visit(points);
    for (Line& line : lines) visit(line);
    for (Polygon& polygon : polygons) {
      visit(polygon.outline);
      for (Line& hole : polygon.holes) visit(hole);
    }
  }
};

/// It meets nothing, and `including` makes it the box of the points alone.
inline const Region kNoRegion{dvec2(INFINITY), dvec2(-INFINITY)};

inline Region including(Region box, std::span<const dvec2> points) {
  for (const dvec2 point : points) box = {glm::min(box.low, point), glm::max(box.high, point)};
  return box;
}

inline Region boxOf(std::span<const dvec2> points) { return including(kNoRegion, points); }

inline bool meet(const Region& a, const Region& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

}  // namespace farfield::import
