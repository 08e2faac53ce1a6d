#pragma once

#include "terrain/mesh/patch.layout.h"
#include "terrain/stack/level_stack.h"

namespace farfield::terrain {

/// A square of kPatchCells cells of some level, counted from the world's north-west corner.
struct Node {
  int level = 0;
  ivec2 at{0};
};

/// The ground around the eye in one frame, as both ways of choosing a mesh see it. What it says of a node changes
/// smoothly while tiles morph in.
class Survey {
 public:
  /// What the tiles say of a node, wherever the eye is. Its error is against the finest ground that has arrived; see
  /// Relief::typicalBend.
  using Measures = world::GroundBounds;

  /// No ground is nearer to the eye than `nearestGround`.
  Survey(const world::Terrain& terrain, const LevelStack& stack, const View& view, float nearestGround);

  const world::Terrain& terrain;
  const LevelStack& stack;
  const View& view;
  const float nearestGround;

  [[nodiscard]] Box nodesOf(int level) const { return levelOf(level).nodes; }
  [[nodiscard]] dvec2 cellSize(int level) const { return levelOf(level).cellSize; }
  /// In cells of that level.
  [[nodiscard]] dvec2 eyeCell(int level) const { return levelOf(level).eye; }
  /// The node must be one of `nodesOf`.
  [[nodiscard]] Measures measure(Node node) const;
  /// Around all that may be drawn in the node.
  [[nodiscard]] Bounds boundsOf(Node node, const Measures& measures) const {
    const Level& level = levelOf(node.level);
    const auto west = float((node.at.x * wgsl::kPatchCells - level.eye.x) * level.cellSize.x);
    const auto north = float((node.at.y * wgsl::kPatchCells - level.eye.y) * level.cellSize.y);
    const auto eye = float(view.eye.y);
    return {{west, measures.low - measures.slack - eye, north},
            {west + float(level.cellSize.x) * wgsl::kPatchCells, measures.high + measures.slack - eye,
             north + float(level.cellSize.y) * wgsl::kPatchCells}};
  }

  [[nodiscard]] wgsl::TerrainPatch patchOf(Node node, uint32_t stitches, vec4 lods = vec4(0)) const;

 private:
  struct Level {
    Box nodes;
    dvec2 eye, cellSize;
    float narrowCell, detailError, curvatureError;
  };

  [[nodiscard]] const Level& levelOf(int level) const { return levels_[level - finest_]; }
  [[nodiscard]] ivec2 firstCell(Node node, int level) const;
  [[nodiscard]] Measures measure(Node node, int tileLevel) const;

  int finest_, tileShift_;
  float detailHeight_;
  std::vector<Level> levels_;
  mutable std::optional<world::EditReader> edits_;
};

}  // namespace farfield::terrain
