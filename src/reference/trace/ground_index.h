#pragma once

#include <algorithm>
#include <deque>

#include "reference/trace/ray.h"
#include "world/surface.h"

namespace farfield::reference {

/// Something that follows the ground, such as relief or the trees, and how far it reaches from it.
struct Cover {
  double above = 0, below = 0;
  /// Also beyond the world's edge.
  double sideways = 0;
  /// Both out of the ground and into it.
  double alongNormal = 0;
};

/// A quadtree of sloping slabs that enclose the ground. It grows where rays go, so each thread needs its own.
class GroundIndex {
 public:
  struct Node {
    /// It is `2^level` cells of the height grid wide, and starts at `corner`, in cells.
    int level = 0;
    dvec2 corner{0};
    /// Less whatever lies outside the world.
    Region region;
    /// The ground lies within `halfThickness` of a plane, which has this height at `region.low`.
    double height = 0;
    dvec2 gradient{0};
    double halfThickness = 0;
    /// Where it splits; infinite where the far half lies outside the world.
    dvec2 middle{0};
    std::array<Node*, 4> children{};

    [[nodiscard]] double width() const { return std::max(region.size().x, region.size().y); }
  };

  explicit GroundIndex(const world::Surface& surface);

  /// Goes along the ray through the nodes in which it may meet the cover. It descends until `isLeaf(node, span)`, and
  /// stops, with true, when `visit(node, span)` is true.
  bool walk(const Ray& ray, const Cover& cover, const auto& isLeaf, const auto& visit) {
    const Region& world = nodes_.front().region;
    const auto inverse = [](double d) { return 1 / (d == 0 ? 1e-30 : d); };
    const Walk walk{ray, cover, {inverse(ray.direction.x), inverse(ray.direction.z)}};
    const Span span = ray.over({world.low - cover.sideways, world.high + cover.sideways});
    return !span.empty() && descend(nodes_.front(), span, walk, isLeaf, visit);
  }

  [[nodiscard]] size_t bytes() const { return nodes_.size() * sizeof(Node); }

 private:
  struct Walk {
    const Ray& ray;
    const Cover& cover;
    dvec2 perDirection;
  };

  static Span withinSlab(const Node& node, Span span, const Walk& walk) {
    const Ray& ray = walk.ray;
    // A bent ray is taken as its chord, which passes above it by at most `sag`.
    const double sag = ray.bend * (span.to - span.from) * (span.to - span.from) / 4;
    const double start = ray.origin.y - ray.bend * span.from * span.to - node.height -
                         glm::dot(node.gradient, xz(ray.origin) - node.region.low);
    const double rate = ray.direction.y + ray.bend * (span.from + span.to) - glm::dot(node.gradient, xz(ray.direction));
    const double steepness = std::abs(node.gradient.x) + std::abs(node.gradient.y);
    const double slack =
        node.halfThickness + walk.cover.sideways * (0.5 + 2 * steepness) + walk.cover.alongNormal * (1 + steepness);
    return span.where(start, rate, -slack - walk.cover.below, slack + walk.cover.above + sag);
  }

  bool descend(Node& node, Span span, const Walk& walk, const auto& isLeaf, const auto& visit) {
    span = withinSlab(node, span, walk);
    if (span.empty()) return false;
    if (isLeaf(node, span)) return visit(node, span);
    const dvec2 crossing = (node.middle - xz(walk.ray.origin)) * walk.perDirection;
    for (double from = span.from;;) {
      const bool pastX = crossing.x <= from, pastZ = crossing.y <= from;
      const double to = std::min({span.to, pastX ? span.to : crossing.x, pastZ ? span.to : crossing.y});
      const int quarter = int(pastX == (walk.perDirection.x > 0)) + 2 * int(pastZ == (walk.perDirection.y > 0));
      Node*& child = node.children[quarter];
      if (!child)
        child = addNode(node.level - 1, node.corner + std::ldexp(0.5, node.level) * dvec2(quarter & 1, quarter >> 1));
      if (descend(*child, {from, to}, walk, isLeaf, visit)) return true;
      if (to >= span.to) return false;
      from = to;
    }
  }

  Node* addNode(int level, dvec2 corner);
  void encloseTiles(Node& node) const;
  void encloseSamples(Node& node) const;
  void encloseProbes(Node& node, bool edited);
  /// Widens a slab that holds the source.
  void encloseEdits(Node& node);

  world::Surface surface_;
  const world::Pyramid& heights_;
  double detailReach_;
  std::deque<Node> nodes_;
};

}  // namespace farfield::reference
