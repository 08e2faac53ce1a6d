#pragma once

#include "gpu/device.h"
#include "terrain/stack/grid.h"
#include "terrain/stack/stack.layout.h"

namespace farfield::terrain {

/// The samples that a frame's fills read. A tile that morphs in is read in every frame, and is kept whole. Of any
/// other, only the part that a window uncovers is uploaded.
class TilePool {
 public:
  using TilePointer = std::shared_ptr<const world::Tile>;

  /// `heights` are stored as floats, and any other samples as bytes, four channels to a word.
  TilePool(gpu::Device& device, const world::Pyramid& pyramid, bool heights, size_t keptTiles);

  /// Where these samples, counted from the tile's corner, will be after `upload`.
  wgsl::StackCutting cut(const TilePointer& tile, const Box& samples, bool morphing);
  /// Gives the buffers of fill.wgsl.
  gpu::Scope upload();

 private:
  struct Slot {
    std::weak_ptr<const world::Tile> tile;
    uint64_t lastUse = 0;
  };

  [[nodiscard]] size_t wordsOf(const Box& samples) const;
  void stage(const world::Tile& tile, const Box& samples);
  /// Writes what is staged, and gives how many words that was.
  size_t flush(const gpu::Buffer& buffer, size_t firstWord);

  gpu::Device& device_;
  int channels_;
  bool heights_;
  Box wholeTile_;
  std::vector<Slot> slots_;
  std::vector<std::pair<TilePointer, Box>> passingParts_;
  size_t passingWords_ = 0;
  std::vector<uint32_t> staged_;
  gpu::Buffer kept_, passing_;
  uint64_t uploads_ = 1, lastCrowded_ = 0;
};

}  // namespace farfield::terrain
