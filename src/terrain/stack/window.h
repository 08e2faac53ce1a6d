#pragma once

#include "terrain/stack/grid.h"

namespace farfield::terrain {

/// Which part of one level is on the GPU, and which blocks of that need filling. A texel lies at its coordinates
/// modulo the side, so that a moving window only needs the strips that it uncovers.
class Window {
 public:
  static constexpr int kBlockShift = 4, kBlockSide = 1 << kBlockShift;

  /// It holds at most `span` texels across, a multiple of two blocks. A level that fits in less gets less.
  Window(const Box& cells, int span);

  /// How many cells from the eye a window of this span surely holds, with the neighbours that filters read.
  static int reachOf(int span) { return span / 2 - kBlockSide / 2 - 4; }
  /// One that reaches half as far again as `span`, or holds the whole level if a coarser window of `span` can fill it.
  static Window widened(const Box& cells, int span);

  [[nodiscard]] int side() const { return side_; }
  /// See StackLevel::origin.
  [[nodiscard]] ivec2 origin() const { return ivec2(glm::floor(dvec2(texels().low) / double(side_))) * side_; }
  [[nodiscard]] int reach() const { return reachOf(span_); }
  /// It holds the whole level, wherever the eye is.
  [[nodiscard]] bool whole() const { return whole_; }
  /// What it holds with the eye over this cell.
  [[nodiscard]] Box texelsAround(dvec2 eye) const;
  [[nodiscard]] Box texels() const { return blocks_.coarsened(-kBlockShift); }

  /// Marks what it uncovers, and `rim` texels of what lies next to that.
  void moveTo(const Box& texels, int rim = 0);
  void mark(const Box& texels);
  /// Boxes of blocks, which may overlap a little. It forgets them.
  std::vector<Box> takeMarked();
  /// The same for about `budget` blocks, which it lowers by as many. The rest stay marked.
  std::vector<Box> takeMarked(int& budget);
  [[nodiscard]] bool filled() const { return marked_.empty(); }

 private:
  Box allBlocks_, blocks_;
  int span_, side_;
  bool whole_;
  std::vector<Box> marked_;
};

}  // namespace farfield::terrain
