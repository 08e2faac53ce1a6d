#pragma once

#include "terrain/mesh/patch.layout.h"
#include "terrain/stack/level_stack.h"

namespace farfield::terrain {

/// A square of kPatchCells cells of some level, counted from the world's north-west corner.
struct Node {
  int level = 0;
  ivec2 at{0};
};

struct NodeFacts {
  /// Of its samples.
  Bounds bounds;
  /// How far above and below those the ground may be drawn.
  float slack = 0;
  /// In metres, between the node's mesh and the finest ground that has arrived; see Relief::typicalBend.
  float error = 0;

  [[nodiscard]] Bounds drawn() const { return {bounds.low - vec3(0, slack, 0), bounds.high + vec3(0, slack, 0)}; }
};

/// The ground around the eye in one frame, as both ways of choosing a mesh see it. What it says of a node changes
/// smoothly while tiles morph in.
class Survey {
 public:
  /// No ground is nearer to the eye than `nearestGround`.
  Survey(const world::Terrain& terrain, const LevelStack& stack, const View& view, float nearestGround);

  const world::Terrain& terrain;
  const LevelStack& stack;
  const View& view;
  const float nearestGround;

  [[nodiscard]] Box nodesOf(int level) const { return levelOf(level).nodes; }
  /// In cells of that level.
  [[nodiscard]] dvec2 eyeCell(int level) const { return levelOf(level).eye; }
  /// The node must be one of `nodesOf`.
  [[nodiscard]] NodeFacts factsOf(Node node) const;

  [[nodiscard]] wgsl::TerrainPatch patchOf(Node node, uint32_t stitches, vec4 lods = vec4(0)) const;

 private:
  struct Level {
    Box nodes;
    dvec2 eye, cellSize;
    float narrowCell, detailError, curvatureError;
  };
  /// Lowest, highest, slack and error.
  using Measures = vec4;

  [[nodiscard]] const Level& levelOf(int level) const { return levels_[level - finest_]; }
  [[nodiscard]] ivec2 firstCell(Node node, int level) const;
  [[nodiscard]] Measures measure(Node node, int tileLevel) const;

  int finest_, tileShift_;
  float detailHeight_;
  std::vector<Level> levels_;
};

}  // namespace farfield::terrain
