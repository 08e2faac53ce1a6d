#include "builder/map/overpasses.h"

#include <algorithm>
#include <unordered_map>

#include "editor/strokes/footprint.h"
#include "world/grid.h"

namespace farfield::builder {
namespace {

/// In metres: from the road below to the foot of a ramp, and from there to a junction.
constexpr double kRampLength = 80, kRampToJunction = 8;

/// Gives each side of a line, in pieces, with every cell of a coarse grid that it may pass through.
void forSidesInCells(const import::Line& points, const auto& visit) {
  constexpr double kCell = 200;
  const import::Line dense = densified(points, kCell);
  double along = 0;
  for (size_t i = 1; i < dense.size(); along += glm::distance(dense[i - 1], dense[i]), ++i) {
    const dvec2 a = dense[i - 1], b = dense[i];
    world::Box{ivec2(glm::floor(glm::min(a, b) / kCell)), ivec2(glm::floor(glm::max(a, b) / kCell)) + 1}.forEach(
        [&](ivec2 cell) { visit(nodeAt(cell), a, b, along); });
  }
}

/// For each span, the metres along it at which it first and last crosses a way on the ground.
std::vector<dvec2> crossingsWith(std::span<const Way> spans, std::span<const Way> ground) {
  struct Side {
    size_t span;
    dvec2 from, to;
    double along;
  };
  std::unordered_multimap<uint64_t, Side> sides;
  for (size_t i = 0; i < spans.size(); ++i) {
    if (!spans[i].kind.bridge) continue;
    forSidesInCells(spans[i].points,
                    [&](uint64_t cell, dvec2 a, dvec2 b, double along) { sides.insert({cell, {i, a, b, along}}); });
  }
  const auto cross = [](dvec2 a, dvec2 b) { return a.x * b.y - a.y * b.x; };
  std::vector<dvec2> found(spans.size(), {INFINITY, -INFINITY});
  for (const Way& way : sides.empty() ? ground.first(0) : ground) {
    forSidesInCells(way.points, [&](uint64_t cell, dvec2 a, dvec2 b, double) {
      for (auto [entry, end] = sides.equal_range(cell); entry != end; ++entry) {
        const auto& [span, from, to, along] = entry->second;
        const double turn = cross(to - from, b - a);
        const dvec2 shares = dvec2(cross(a - from, b - a), cross(a - from, to - from)) / turn;
        // Ways that meet at a node form a junction.
        if (!(shares.x > 1e-6 && shares.x < 1 - 1e-6 && shares.y >= 0 && shares.y <= 1)) continue;
        const double at = along + shares.x * glm::distance(from, to);
        found[span] = {std::min(found[span].x, at), std::max(found[span].y, at)};
      }
    });
  }
  return found;
}

using NodeUses = std::unordered_map<uint64_t, int>;

/// Moves up to `metres` from the start of `approach` to the end of `bridge`.
void takeRamp(import::Line& bridge, import::Line& approach, double metres, const NodeUses& uses) {
  const auto isJunction = [&](dvec2 point) { return uses.contains(nodeAt(point)) && uses.at(nodeAt(point)) > 1; };
  const auto junction = std::find_if(approach.begin() + 1, approach.end() - 1, isJunction);
  metres = std::min(metres, editor::lengthOf({approach.begin(), junction + 1}) - kRampToJunction);
  while (metres > 1) {
    const double side = glm::distance(approach[0], approach[1]);
    if (side > metres + 1) {
      approach[0] = glm::mix(approach[0], approach[1], metres / side);
    } else {
      approach.erase(approach.begin());
    }
    bridge.push_back(approach[0]);
    metres -= side;
  }
}

}  // namespace

void addRamps(std::span<Way> spans, std::span<Way> ground) {
  const std::vector<dvec2> crossings = crossingsWith(spans, ground);
  if (std::ranges::none_of(crossings, [](dvec2 own) { return own.x <= own.y; })) return;
  NodeUses uses;
  std::unordered_map<uint64_t, import::Line*> endingAt;
  for (const std::span<Way> ways : {spans, ground}) {
    for (const Way& way : ways) std::ranges::for_each(way.points, [&](dvec2 point) { ++uses[nodeAt(point)]; });
  }
  for (Way& way : ground) endingAt[nodeAt(way.points.front())] = endingAt[nodeAt(way.points.back())] = &way.points;
  for (size_t i = 0; i < spans.size(); ++i) {
    import::Line& bridge = spans[i].points;
    for (const double room : {editor::lengthOf(bridge) - crossings[i].y, crossings[i].x}) {
      const uint64_t node = nodeAt(bridge.back());
      if (room < kRampLength && uses[node] == 2 && endingAt.contains(node)) {
        import::Line& approach = *endingAt[node];
        const bool turned = nodeAt(approach.front()) != node;
        if (turned) std::ranges::reverse(approach);
        takeRamp(bridge, approach, kRampLength - room, uses);
        if (turned) std::ranges::reverse(approach);
      }
      std::ranges::reverse(bridge);
    }
  }
}

}  // namespace farfield::builder
