#pragma once

#include <optional>
#include <unordered_map>

#include "editor/list/fields.h"
#include "world/grid.h"

namespace farfield::builder {

/// Points, for finding those within a fixed reach of a place.
class NearbyPoints {
 public:
  explicit NearbyPoints(double reach) : reach_(reach) {}

  void add(dvec2 point) { cells_[codeOf(world::cellUnder(point / reach_))].push_back(point); }
  /// With points between them, a quarter of the reach apart at most.
  void addLine(std::span<const edits::Place> places) {
    for (size_t i = 0; i < places.size(); ++i) {
      const dvec2 a = editor::toGlm(places[i > 0 ? i - 1 : 0]), b = editor::toGlm(places[i]);
      const int steps = 1 + int(4 * glm::distance(a, b) / reach_);
      for (int step = 1; step <= steps; ++step) add(glm::mix(a, b, double(step) / steps));
    }
  }

  [[nodiscard]] bool empty() const { return cells_.empty(); }

  void forEachNear(dvec2 place, auto&& visit) const {
    const ivec2 middle = world::cellUnder(place / reach_);
    world::Box{middle - 1, middle + 2}.forEach([&](ivec2 cell) {
      const auto found = cells_.find(codeOf(cell));
      for (size_t i = 0; found != cells_.end() && i < found->second.size(); ++i) {
        if (glm::distance(found->second[i], place) <= reach_) visit(found->second[i]);
      }
    });
  }

  [[nodiscard]] std::optional<dvec2> nearest(dvec2 place) const {
    std::optional<dvec2> best;
    forEachNear(place, [&](dvec2 point) {
      if (!best || glm::distance(point, place) < glm::distance(*best, place)) best = point;
    });
    return best;
  }

 private:
  static uint64_t codeOf(ivec2 cell) { return uint64_t(uint32_t(cell.y)) << 32 | uint32_t(cell.x); }

  double reach_;
  std::unordered_map<uint64_t, std::vector<dvec2>> cells_;
};

}  // namespace farfield::builder
