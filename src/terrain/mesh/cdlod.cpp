#include "terrain/mesh/cdlod.h"

#include <algorithm>

// Strugar morphs by distance alone, which cannot adapt to the ground. Here each corner of a node has a weight from 0
// to 1 for how far the next finer level has come in, set by the errors of the four nodes that meet there. A node is
// split when any of its weights is above zero, so along an edge with an unsplit neighbour they are all zero.

namespace farfield::terrain {
namespace {

/// A node's error is its worst, which few of its pixels come near. At this many pixel errors it is wholly replaced.
constexpr float kSplitError = 1.5f;
/// The morph begins at this share of that.
constexpr float kMorphStart = 0.75f;
/// Underfoot the mesh must meet height queries, however small the picture: this many metres, out to this distance.
constexpr float kNearError = 0.004f, kNearDistance = 12;

/// North-west, north-east, south-west, south-east.
using Corners = vec4;

/// To numbers that interpolate without rounding, so that neighbours agree exactly.
float quantised(float value) { return float(int(value * 256 + 0.5f)) / 256; }

/// At the corners of the four children, in rows of three.
std::array<float, 9> subdivided(Corners c) {
  return {c.x, (c.x + c.y) / 2, c.y, (c.x + c.z) / 2, (c.x + c.y + c.z + c.w) / 4, (c.y + c.w) / 2,
          c.z, (c.z + c.w) / 2, c.w};
}

class Quadtree {
 public:
  Quadtree(const Survey& survey, std::vector<wgsl::TerrainPatch>& patches) : survey_(survey), patches_(patches) {}

  /// Draws the children of a node. `lods` already includes `weights`.
  void split(Node parent, Corners weights, Corners lods) {
    Family family{.first = {parent.level - 1, parent.at * 2}, .lods = subdivided(lods), .room = subdivided(weights)};
    for (size_t i = 0; i < family.room.size(); ++i) {
      // Children may only begin to split where their parent is half in, which keeps neighbours within one level.
      family.room[i] = std::max(2 * family.room[i] - 1, 0.0f);
      if (family.room[i] > 0) family.lods[i] = quantised(family.lods[i]);
    }
    const dvec2 fromCentre = survey_.eyeCell(family.first.level) - dvec2((family.first.at + 1) * wgsl::kPatchCells);
    const int nearest = (fromCentre.x > 0 ? 1 : 0) + (fromCentre.y > 0 ? 2 : 0);
    for (int i = 0; i < 4; ++i) visit(family, ivec2((i ^ nearest) & 1, (i ^ nearest) >> 1), weights);
  }

 private:
  static constexpr float kUnknown = -1;

  /// Four children, with what has been worked out of them and of the twelve nodes around them.
  struct Family {
    Node first;
    std::array<float, 9> lods, room;
    std::array<float, 16> urges = [] {
      std::array<float, 16> unknown;
      unknown.fill(kUnknown);
      return unknown;
    }();

    float& urge(ivec2 child) { return urges[(child.y + 1) * 4 + child.x + 1]; }
  };

  /// How much a node wants to be split, from 0 to 1.
  [[nodiscard]] float urgeOf(const NodeFacts& facts) const {
    const float distance = std::max(glm::length(facts.bounds.nearest()), survey_.nearestGround);
    const float nearness = std::max(distance / kNearDistance, 1.0f);
    const float allowed = std::min(kSplitError * distance / survey_.view.focal, kNearError * nearness * nearness);
    return std::clamp((facts.error / (allowed * survey_.view.pixelError) - kMorphStart) / (1 - kMorphStart), 0.0f,
                      1.0f);
  }

  /// Falls to zero where the finer level's window, or its use at this height, ends.
  [[nodiscard]] float availability(int level, ivec2 corner) const {
    const float shown = float(level) - survey_.stack.finestShown();
    if (shown <= 0) return 0;
    const Window& finer = survey_.stack.window(level - 1);
    if (finer.whole()) return shown;
    const vec2 cells = glm::abs(dvec2(corner * wgsl::kPatchCells) - survey_.eyeCell(level));
    const float spare = float(Window::reachOf(finer.side())) / 2 - wgsl::kPatchCells - std::max(cells.x, cells.y);
    return std::clamp(spare / (wgsl::kPatchCells / 2.0f), 0.0f, shown);
  }

  float weightAt(Family& family, ivec2 corner, float knownUrge) const {
    const float room = family.room[corner.y * 3 + corner.x];
    if (room == 0) return 0;
    const float limit = std::min(room, availability(family.first.level, family.first.at + corner));
    float weight = knownUrge;
    for (int i = 0; i < 4 && weight < limit; ++i) {
      const ivec2 child = corner - ivec2(i & 1, i >> 1);
      float& urge = family.urge(child);
      if (urge == kUnknown) {
        const Node node{family.first.level, family.first.at + child};
        urge = survey_.nodesOf(node.level).contains(node.at) ? urgeOf(survey_.factsOf(node)) : 0;
      }
      weight = std::max(weight, urge);
    }
    return quantised(std::min(weight, limit));
  }

  static uint32_t stitchesOf(ivec2 child, Corners parent) {
    const float beside = child.x == 0 ? parent.x + parent.z : parent.y + parent.w;
    const float across = child.y == 0 ? parent.x + parent.y : parent.z + parent.w;
    return (beside == 0 ? wgsl::kStitchWest << child.x : 0) | (across == 0 ? wgsl::kStitchNorth << child.y : 0);
  }

  void visit(Family& family, ivec2 child, Corners parentWeights) {
    const Node node{family.first.level, family.first.at + child};
    if (!survey_.nodesOf(node.level).contains(node.at)) return;
    const NodeFacts facts = survey_.factsOf(node);
    if (!survey_.sees(facts)) return;
    const float urge = family.urge(child) = urgeOf(facts);
    Corners weights, lods;
    for (int i = 0; i < 4; ++i) {
      const ivec2 corner = child + ivec2(i & 1, i >> 1);
      weights[i] = weightAt(family, corner, urge);
      lods[i] = family.lods[corner.y * 3 + corner.x];
    }
    if (weights != Corners(0)) return split(node, weights, lods - weights);
    patches_.push_back(survey_.patchOf(node, stitchesOf(child, parentWeights), lods));
  }

  const Survey& survey_;
  std::vector<wgsl::TerrainPatch>& patches_;
};

}  // namespace

void selectCdlod(const Survey& survey, std::vector<wgsl::TerrainPatch>& patches) {
  static_assert(ResidentTiles::kTopCells == 2 * wgsl::kPatchCells, "the top level is the four children of the root");
  const int top = survey.stack.tiles().topLevel();
  Quadtree(survey, patches).split({top + 1}, Corners(1), Corners(float(top - survey.stack.plan().finestLevel)));
}

}  // namespace farfield::terrain
