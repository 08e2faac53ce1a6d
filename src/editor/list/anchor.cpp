#include "editor/list/anchor.h"

namespace farfield::editor {
namespace {

dvec2 placeOfMark(size_t mark, dvec2 reach) { return (dvec2(ivec2(int(mark % 3), int(mark / 3))) - 1.0) * reach; }

}  // namespace

Anchor Anchor::of(const world::Georeference& earth, const world::Terrain& terrain) {
  Anchor anchor{.reach = glm::ceil(terrain.heights.extent().size() * 0.4)};
  for (size_t i = 0; i < anchor.marks.size(); ++i) anchor.marks[i] = earth.lonLatOf(placeOfMark(i, anchor.reach));
  return anchor;
}

Anchor Anchor::around(dvec2 origin, const world::Georeference& earth, const world::Terrain& terrain) {
  Anchor anchor = of(earth, terrain);
  const dvec2 centre = anchor.marks[4], shift = earth.positionOf(origin);
  // A grid of meridians and parallels is scaled to be true at its own centre. One of a map's metres is only shifted.
  const bool inDegrees =
      std::abs(anchor.marks[0].y - anchor.marks[1].y) + std::abs(anchor.marks[0].x - anchor.marks[3].x) < 1e-8;
  const double widening = std::cos(glm::radians(centre.y)) / std::max(std::cos(glm::radians(origin.y)), 1e-6);
  for (size_t i = 0; i < anchor.marks.size(); ++i) {
    dvec2& mark = anchor.marks[i];
    mark = inDegrees ? origin + dvec2(std::remainder(mark.x - centre.x, 360.0) * widening, mark.y - centre.y)
                     : earth.lonLatOf(shift + placeOfMark(i, anchor.reach));
  }
  return anchor;
}

dvec2 Anchor::lonLatOf(dvec2 position) const {
  const auto parabola = [](double t) { return dvec3(t * (t - 1) / 2, 1 - t * t, t * (t + 1) / 2); };
  const dvec3 across = parabola(position.x / reach.x), down = parabola(position.y / reach.y);
  dvec2 sum = marks[4];
  for (size_t i = 0; i < marks.size(); ++i) {
    sum += across[int(i % 3)] * down[int(i / 3)] *
           dvec2(std::remainder(marks[i].x - marks[4].x, 360.0), marks[i].y - marks[4].y);
  }
  return sum;
}

bool Anchor::fits(const world::Georeference& earth) const {
  for (size_t i = 0; i < marks.size(); ++i) {
    if (!(glm::distance(earth.positionOf(marks[i]), placeOfMark(i, reach)) < 0.05)) return false;
  }
  return true;
}

}  // namespace farfield::editor
