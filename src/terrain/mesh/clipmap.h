#pragma once

#include "terrain/mesh/selection.h"

namespace farfield::terrain {

/// Geometry clipmaps (Losasso and Hoppe, 2004): square rings around the eye, each twice as wide as the last, up to
/// one that holds the whole world.
class Clipmap {
 public:
  static constexpr int kSmallestRing = 128, kLargestRing = 960;

  /// `ringSize` cells, rounded to whole pairs of blocks; or with zero, enough for the view's pixel error.
  static int ringSizeFor(int ringSize, const world::Terrain& terrain, const View& view);
  /// The side of a window that holds such a ring wherever the eye is.
  static int windowSideFor(int ringSize);

  /// With zero `rings`, they go down to the stack's finest level.
  Clipmap(const Survey& survey, int ringSize, int rings);

  /// The visible blocks, near to far.
  void select(Selection& selection) const;
  void describe(wgsl::TerrainMesh& mesh) const;

 private:
  /// The blocks that a ring and its hole cover.
  [[nodiscard]] Box blocksOf(int level) const;
  void selectRing(int level, const Box& hole, Selection& selection) const;

  const Survey& survey_;
  int ringSize_;
  int outermost_ = 0;
  /// With a fraction while that ring gives way to the next.
  float finest_;
};

}  // namespace farfield::terrain
