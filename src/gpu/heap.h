#pragma once

#include "gpu/device.h"

namespace farfield::gpu {

/// Hands out blocks of one buffer, which grows as far as a shader can bind one. Growing replaces the buffer.
class Heap {
 public:
  /// The unit of addresses and sizes.
  static constexpr uint64_t kUnitBytes = 16;

  struct Block {
    /// Zero where the buffer could grow no further.
    uint32_t address = 0;
    int sizeClass = 0;
  };

  /// The first `reserved` units, of which there must be some, are the caller's to write.
  Heap(Device& device, const char* label, uint32_t reserved, WGPUBufferUsage usage = WGPUBufferUsage_Storage);

  Block allocate(uint64_t bytes);
  /// Leaves the block's address zero.
  void release(Block& block);

  [[nodiscard]] const Buffer& buffer() const { return buffer_; }

 private:
  Device* device_;
  const char* label_;
  WGPUBufferUsage usage_;
  Buffer buffer_;
  uint32_t used_;
  /// Addresses, for each size.
  std::vector<std::vector<uint32_t>> free_;
};

}  // namespace farfield::gpu
