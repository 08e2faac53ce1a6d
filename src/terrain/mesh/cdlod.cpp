#include "terrain/mesh/cdlod.h"

#include <algorithm>
#include <optional>

// Strugar morphs by distance alone, which cannot adapt to the ground. Here each corner of a node has a weight from 0
// to 1 for how far the next finer level has come in, set by the errors of the four nodes that meet there. A node is
// split when any of its weights is above zero, so along an edge with an unsplit neighbour they are all zero.

namespace farfield::terrain {
namespace {

/// North-west, north-east, south-west, south-east.
using Corners = vec4;

/// To numbers that interpolate without rounding, so that neighbours agree exactly.
float quantised(float value) { return float(int(value * 256)) / 256; }

Nine subdivided(Corners c) {
  return {c.x, (c.x + c.y) / 2, c.y, (c.x + c.z) / 2, (c.x + c.y + c.z + c.w) / 4, (c.y + c.w) / 2,
          c.z, (c.z + c.w) / 2, c.w};
}

struct Children {
  Nine weights, lods;
};

Children childrenOf(Corners weights, Corners lods, const Nine& wanted) {
  Children children{subdivided(weights), subdivided(lods)};
  for (size_t i = 0; i < wanted.size(); ++i) {
    // Children may only begin to split where their parent is half in, which keeps neighbours within one level.
    const float room = std::max(2 * children.weights[i] - 1, 0.0f);
    children.weights[i] = quantised(std::min(wanted[i], room));
    children.lods[i] = room > 0 ? quantised(children.lods[i]) : children.lods[i];
  }
  return children;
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

struct Quadtree {
  const Survey& survey;
  Splitting& splitting;
  Selection& selection;

  /// Draws the children of a node. `lods` already includes `weights`.
  void split(Node parent, Corners weights, Corners lods) {
    const Node first{parent.level - 1, parent.at * 2};
    Splitting::Family& family = splitting.family(first);
    const dvec2 fromCentre = survey.eyeCell(first.level) - dvec2((first.at + 1) * wgsl::kPatchCells);
    const int nearest = (fromCentre.x > 0 ? 1 : 0) + (fromCentre.y > 0 ? 2 : 0);
    std::optional<Children> children;
    for (int i = 0; i < 4; ++i) {
      const ivec2 child((i ^ nearest) & 1, (i ^ nearest) >> 1);
      const Node node{first.level, first.at + child};
      if (!survey.nodesOf(node.level).contains(node.at)) continue;
      const Bounds bounds = survey.boundsOf(node, family.measures[i ^ nearest]);
      if (!selection.mayShow(bounds)) continue;
      if (!children) children = childrenOf(weights, lods, splitting.weights(first.level, family));
      const Corners own = cornersOf(children->weights, child), ownLods = cornersOf(children->lods, child);
      if (own.x + own.y + own.z + own.w > 0) {
        split(node, own, ownLods - own);
      } else {
        selection.add(bounds, survey.patchOf(node, stitchesOf(child, weights), ownLods));
      }
    }
  }
};

}  // namespace

void selectCdlod(const Survey& survey, Splitting& splitting, Selection& selection) {
  static_assert(ResidentTiles::kTopCells == 2 * wgsl::kPatchCells, "the top level is the four children of the root");
  const int top = survey.stack.tiles().topLevel();
  splitting.begin(survey);
  Quadtree{survey, splitting, selection}.split({top + 1}, Corners(1),
                                               Corners(float(top - survey.stack.plan().finestLevel)));
}

}  // namespace farfield::terrain
