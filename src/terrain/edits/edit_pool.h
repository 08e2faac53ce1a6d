#pragma once

#include "gpu/device.h"
#include "world/manifest.h"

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
  /// `corner` is the cell that the shapes' metres count from, and `origin` its position.
  Block add(std::span<const world::Shape> shapes, ivec2 corner, dvec2 origin,
            std::span<const world::GroundLayer> layers);
  void remove(Block& block);

  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }

 private:
  Block allocate(size_t words);
  void upload(const Block& block);

  gpu::Device& device_;
  gpu::Buffer buffer_;
  uint32_t used_;
  /// Addresses, for each size.
  std::vector<std::vector<uint32_t>> free_;
  std::vector<uint32_t> words_;
};

}  // namespace farfield::terrain
