#pragma once

#include "terrain/stack/grid.h"

namespace farfield::terrain {

/// Which part of one level is on the GPU, and which blocks of that need filling. A texel lies at its coordinates
/// modulo the side, so that a moving window only needs the strips that it uncovers.
class Window {
 public:
  static constexpr int kBlockShift = 4, kBlockSide = 1 << kBlockShift;

  enum class Need : uint8_t {
    Nothing,
    /// A neighbour or a coarser level has changed, but not the block's own samples.
    Refresh,
    Fill,
  };

  /// `largestSide` is a power of two. A level that fits in less gets less.
  Window(const Box& cells, int largestSide);

  /// How many cells from the eye a window of this side surely holds, with the neighbours that filters read.
  static int reachOf(int side) { return side / 2 - kBlockSide / 2 - 4; }

  [[nodiscard]] int side() const { return side_; }
  /// It holds the whole level, wherever the eye is.
  [[nodiscard]] bool whole() const { return whole_; }
  /// What it holds with the eye over this cell.
  [[nodiscard]] Box texelsAround(dvec2 eye) const;

  void moveTo(const Box& texels);
  void mark(const Box& texels, Need need);

  /// Calls `visit(block, need)` for each block that needs something, and forgets the needs.
  void takeNeeds(auto&& visit) {
    marked_.within(blocks_).forEach([&](ivec2 block) {
      Need& need = needOf(block);
      if (need != Need::Nothing) visit(block, need);
      need = Need::Nothing;
    });
    marked_ = {};
  }

 private:
  Need& needOf(ivec2 block) {
    const int count = side_ >> kBlockShift;
    return needs_[(block.y & (count - 1)) * count + (block.x & (count - 1))];
  }

  Box allBlocks_, blocks_, marked_;
  int side_;
  bool whole_;
  std::vector<Need> needs_;
};

}  // namespace farfield::terrain
