#include "import/vector/clipping.h"

#include <algorithm>
#include <array>
#include <utility>

namespace farfield::import {
namespace {

/// One side of a box.
struct Side {
  int axis = 0;
  double at = 0, outward = 1;

  [[nodiscard]] bool keeps(dvec2 point) const { return (point[axis] - at) * outward <= 0; }

  /// The same point whichever end comes first, so that neighbours stay joined.
  [[nodiscard]] dvec2 crossing(dvec2 a, dvec2 b) const {
    if (a[axis] > b[axis]) std::swap(a, b);
    dvec2 point = a + (b - a) * ((at - a[axis]) / (b[axis] - a[axis]));
    point[axis] = at;
    return point;
  }
};

std::array<Side, 4> sidesOf(const Region& box) {
  return {{{0, box.low.x, -1}, {0, box.high.x, 1}, {1, box.low.y, -1}, {1, box.high.y, 1}}};
}

bool isWithin(const Line& line, const Region& box) {
  return std::ranges::all_of(line, [&](dvec2 point) { return box.contains(point); });
}

}  // namespace

std::vector<Line> clipLine(const Line& line, const Region& box) {
  std::vector<Line> kept{line};
  if (isWithin(line, box)) return kept;
  for (const Side& side : sidesOf(box)) {
    for (const Line& part : std::exchange(kept, {})) {
      for (size_t i = 0; i < part.size(); ++i) {
        const bool isIn = side.keeps(part[i]), wasIn = i > 0 && side.keeps(part[i - 1]);
        if (isIn && !wasIn) kept.emplace_back();
        if (i > 0 && isIn != wasIn) kept.back().push_back(side.crossing(part[i - 1], part[i]));
        if (isIn) kept.back().push_back(part[i]);
      }
    }
  }
  return kept;
}

Line clipRing(Line ring, const Region& box) {
  if (isWithin(ring, box)) return ring;
  for (const Side& side : sidesOf(box)) {
    const Line whole = std::exchange(ring, {});
    for (size_t i = 0; i < whole.size(); ++i) {
      const dvec2 from = whole[i], to = whole[(i + 1) % whole.size()];
      if (side.keeps(from)) ring.push_back(from);
      if (side.keeps(from) != side.keeps(to)) ring.push_back(side.crossing(from, to));
    }
  }
  return ring;
}

}  // namespace farfield::import
