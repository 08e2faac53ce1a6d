#pragma once

#include "gpu/device.h"
#include "world/pyramid.h"

namespace farfield::terrain {

/// The few tiles that a frame's fills read, in one buffer. A tile stays until its room is needed.
class TilePool {
 public:
  TilePool(gpu::Device& device, size_t usualCount) : device_(device), usualCount_(usualCount) {}

  /// Uploads those that are not there yet, and gives the index of each one's first value in the buffer.
  std::vector<uint32_t> hold(std::span<const std::shared_ptr<const world::Tile>> tiles, size_t valuesPerTile);
  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }

 private:
  struct Slot {
    std::weak_ptr<const world::Tile> tile;
    uint64_t lastUse = 0;
  };

  gpu::Device& device_;
  size_t usualCount_;
  gpu::Buffer buffer_;
  std::vector<Slot> slots_;
  uint64_t uses_ = 0;
};

}  // namespace farfield::terrain
