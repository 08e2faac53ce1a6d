#pragma once

#include "gpu/heap.h"
#include "terrain/edits/packed_shapes.h"

namespace farfield::terrain {

/// The buffer of edits.layout.wgsl.
class EditPool {
 public:
  /// Its address is in quads.
  using Block = gpu::Heap::Block;

  /// The first `tableQuads` are the caller's to write.
  EditPool(gpu::Device& device, uint32_t tableQuads);

  Block add(const world::EditTile& tile);
  Block add(std::span<const world::Shape> shapes, const ShapeTile& tile, std::span<const world::GroundLayer> layers);
  void remove(Block& block) { heap_.release(block); }

  [[nodiscard]] const gpu::Buffer& buffer() const { return heap_.buffer(); }

 private:
  /// Moves `packed_` into a new block.
  Block upload();

  gpu::Device& device_;
  gpu::Heap heap_;
  PackedWords packed_;
};

}  // namespace farfield::terrain
