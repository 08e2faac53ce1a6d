#include "terrain/mesh/cdlod.h"

#include <algorithm>

// Strugar morphs by distance alone, which cannot adapt to the ground. Here each corner of a node has a weight from 0
// to 1 for how far the next finer level has come in, set by the errors of the four nodes that meet there. A node is
// split when any of its weights is above zero, so along an edge with an unsplit neighbour they are all zero.

namespace farfield::terrain {
namespace {

/// A node is wholly replaced when its error at its nearest point is this many pixel errors. On mountains this puts the
/// 99th percentile on screen just under one.
constexpr float kSplitError = 1.15f;
/// The morph begins at this share of that.
constexpr float kMorphStart = 0.85f;
/// Ground far beyond the nearest, seen at a grazing angle, takes most of the triangles and few of the pixels. It is
/// allowed up to this much more error, from this many times the nearest distance and under this area of a cell.
constexpr float kMostLeniency = 1.6f, kFarBeyond = 8, kSmallCell = 50;
/// The least sine of the angle at which ground counts as seen, since slopes face the eye even on the horizon.
constexpr float kFlattestView = 0.03f;
/// Underfoot the mesh must meet height queries, however small the picture: this many metres, out to this distance.
constexpr float kNearError = 0.004f, kNearDistance = 12;

/// North-west, north-east, south-west, south-east.
using Corners = vec4;
/// At the corners of a node's four children, in rows of three.
using Nine = std::array<float, 9>;

/// To numbers that interpolate without rounding, so that neighbours agree exactly.
float quantised(float value) { return float(int(value * 256 + 0.5f)) / 256; }

Nine subdivided(Corners c) {
  return {c.x, (c.x + c.y) / 2, c.y, (c.x + c.z) / 2, (c.x + c.y + c.z + c.w) / 4, (c.y + c.w) / 2,
          c.z, (c.z + c.w) / 2, c.w};
}

Corners cornersOf(const Nine& nine, ivec2 child) {
  const int first = 3 * child.y + child.x;
  return {nine[first], nine[first + 1], nine[first + 3], nine[first + 4]};
}

/// A child's edge meets a coarser patch only where it lies on an edge of its parent with no weight.
uint32_t stitchesOf(ivec2 child, Corners parent) {
  const float beside = child.x == 0 ? parent.x + parent.z : parent.y + parent.w;
  const float across = child.y == 0 ? parent.x + parent.y : parent.z + parent.w;
  return (beside == 0 ? wgsl::kStitchWest << child.x : 0) | (across == 0 ? wgsl::kStitchNorth << child.y : 0);
}

class Quadtree {
 public:
  Quadtree(const Survey& survey, Selection& selection)
      : survey_(survey),
        selection_(selection),
        perDistance_(kSplitError * survey.view.pixelError / survey.view.focal),
        nearError_(kNearError * survey.view.pixelError),
        recent_(size_t(survey.stack.tiles().topLevel() - survey.stack.plan().finestLevel + 1)) {}

  /// Draws the children of a node. `lods` already includes `weights`.
  void split(Node parent, Corners weights, Corners lods) {
    const Node first{parent.level - 1, parent.at * 2};
    Nine childLods = subdivided(lods), room = subdivided(weights);
    bool anyRoom = false;
    for (size_t i = 0; i < room.size(); ++i) {
      // Children may only begin to split where their parent is half in, which keeps neighbours within one level.
      room[i] = std::max(2 * room[i] - 1, 0.0f);
      childLods[i] = room[i] > 0 ? quantised(childLods[i]) : childLods[i];
      anyRoom |= room[i] > 0;
    }
    const Nine childWeights = anyRoom ? weightsOf(first, room) : Nine{};

    const dvec2 fromCentre = survey_.eyeCell(first.level) - dvec2((first.at + 1) * wgsl::kPatchCells);
    const int nearest = (fromCentre.x > 0 ? 1 : 0) + (fromCentre.y > 0 ? 2 : 0);
    for (int i = 0; i < 4; ++i) {
      const ivec2 child((i ^ nearest) & 1, (i ^ nearest) >> 1);
      const Node node{first.level, first.at + child};
      if (!survey_.nodesOf(node.level).contains(node.at)) continue;
      const Known& known = know(node);
      if (!selection_.mayShow(known.facts)) continue;
      const Corners own = cornersOf(childWeights, child);
      if (own.x + own.y + own.z + own.w > 0) {
        split(node, own, cornersOf(childLods, child) - own);
      } else {
        selection_.add(known.facts, survey_.patchOf(node, stitchesOf(child, weights), cornersOf(childLods, child)));
      }
    }
  }

 private:
  struct Known {
    ivec2 at{INT32_MIN};
    /// The fourth power of the ratio of the node's error to what is allowed where it lies.
    float urge = 0;
    NodeFacts facts;
  };

  [[nodiscard]] float allowedError(const Bounds& bounds) const {
    const float distance = std::max(glm::length(bounds.nearest()), survey_.nearestGround);
    const float nearness = std::max(distance * (1 / kNearDistance), 1.0f);
    const float cell = (bounds.high.x - bounds.low.x) / wgsl::kPatchCells;
    const float rise = std::max(std::abs(bounds.low.y + bounds.high.y) / 2, kFlattestView * distance);
    // The area of a cell on screen, in squared errors.
    const float area = cell * cell * rise / (perDistance_ * perDistance_ * distance * distance * distance);
    const float small = std::sqrt(std::sqrt(kSmallCell / area)), far = distance / (kFarBeyond * survey_.nearestGround);
    const float leniency = std::clamp(std::min(small, far), 1.0f, kMostLeniency);
    return std::min(leniency * perDistance_ * distance, nearError_ * nearness * nearness);
  }

  /// Four families ask about each node, mostly soon after one another.
  const Known& know(Node node) {
    Known& known = recent_[node.level - survey_.stack.plan().finestLevel][(node.at.y & 7) * 8 + (node.at.x & 7)];
    if (known.at == node.at) return known;
    known.at = node.at;
    known.urge = 0;
    if (!survey_.nodesOf(node.level).contains(node.at)) return known;
    known.facts = survey_.factsOf(node);
    const float ratio = std::min(known.facts.error / allowedError(known.facts.bounds), 2.0f);
    known.urge = (ratio * ratio) * (ratio * ratio);
    return known;
  }

  /// Falls to zero where the finer level's window, or its use at this height, ends.
  [[nodiscard]] float availability(int level, ivec2 corner) const {
    const float shown = float(level) - survey_.stack.finestShown();
    const Window& finer = survey_.stack.window(level - 1);
    if (finer.whole()) return shown;
    const vec2 cells = glm::abs(dvec2(corner * wgsl::kPatchCells) - survey_.eyeCell(level));
    const float spare = float(Window::reachOf(finer.side())) / 2 - wgsl::kPatchCells - std::max(cells.x, cells.y);
    return std::clamp(spare / (wgsl::kPatchCells / 2.0f), 0.0f, shown);
  }

  /// For the four nodes from `first`.
  Nine weightsOf(Node first, const Nine& room) {
    Nine weights{};
    if (float(first.level) <= survey_.stack.finestShown()) return weights;
    std::array<float, 16> urges{};
    for (int i = 0; i < 16; ++i) urges[i] = know({first.level, first.at + ivec2(i & 3, i >> 2) - 1}).urge;
    for (int y = 0; y < 3; ++y) {
      for (int x = 0; x < 3; ++x) {
        constexpr float kStart = kMorphStart * kMorphStart * kMorphStart * kMorphStart;
        const int i = 4 * y + x;
        const float urge = (urges[i] + urges[i + 1] + urges[i + 4] + urges[i + 5]) / 4;
        if (urge <= kStart) continue;
        const float wanted = urge >= 1 ? 1 : (std::sqrt(std::sqrt(urge)) - kMorphStart) / (1 - kMorphStart);
        const float allowed = std::min(room[3 * y + x], availability(first.level, first.at + ivec2(x, y)));
        weights[3 * y + x] = quantised(std::min(wanted, allowed));
      }
    }
    return weights;
  }

  const Survey& survey_;
  Selection& selection_;
  float perDistance_, nearError_;
  /// For each level, a square of nodes that wraps around.
  std::vector<std::array<Known, 64>> recent_;
};

}  // namespace

void selectCdlod(const Survey& survey, Selection& selection) {
  static_assert(ResidentTiles::kTopCells == 2 * wgsl::kPatchCells, "the top level is the four children of the root");
  const int top = survey.stack.tiles().topLevel();
  Quadtree(survey, selection).split({top + 1}, Corners(1), Corners(float(top - survey.stack.plan().finestLevel)));
}

}  // namespace farfield::terrain
