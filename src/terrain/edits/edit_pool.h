#pragma once

#include "gpu/device.h"
#include "terrain/edits/packed_shapes.h"

namespace farfield::terrain {

/// The buffer of edits.layout.wgsl.
class EditPool {
 public:
  /// In quads. It is zero where the buffer could grow no further.
  struct Block {
    uint32_t address = 0;
    int sizeClass = 0;
  };

  /// The first `tableQuads` are the caller's to write.
  EditPool(gpu::Device& device, uint32_t tableQuads);

  Block add(const world::EditTile& tile);
  Block add(std::span<const world::Shape> shapes, const ShapeTile& tile, std::span<const world::GroundLayer> layers);
  void remove(Block& block);

  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }

 private:
  Block allocate(size_t words);
  /// Moves `packed_` into a new block.
  Block upload();

  gpu::Device& device_;
  gpu::Buffer buffer_;
  uint32_t used_;
  /// Addresses, for each size.
  std::vector<std::vector<uint32_t>> free_;
  PackedWords packed_;
};

}  // namespace farfield::terrain
