#include "gpu/heap.h"

#include <algorithm>
#include <utility>

#include "gpu/commands.h"

namespace farfield::gpu {
namespace {

constexpr uint64_t kLargestHeap = 128 << 20, kFirstRoom = 1 << 20;

/// Sizes go up by a half and by a third in turn.
uint32_t unitsOfClass(int sizeClass) { return (2U + uint32_t(sizeClass & 1)) << (sizeClass / 2); }

}  // namespace

Heap::Heap(Device& device, const char* label, uint32_t reserved, WGPUBufferUsage usage)
    : device_(&device),
      label_(label),
      usage_(usage),
      buffer_(device.createBuffer(label, reserved * kUnitBytes + kFirstRoom, usage)),
      used_(reserved) {}

Heap::Block Heap::allocate(uint64_t bytes) {
  if (bytes > kLargestHeap / 2) return {};
  Block block;
  while (unitsOfClass(block.sizeClass) * kUnitBytes < bytes) ++block.sizeClass;
  free_.resize(std::max(free_.size(), size_t(block.sizeClass) + 1));
  if (std::vector<uint32_t>& free = free_[size_t(block.sizeClass)]; !free.empty()) {
    block.address = free.back();
    free.pop_back();
    return block;
  }
  const uint64_t needed = (used_ + unitsOfClass(block.sizeClass)) * kUnitBytes;
  if (needed > kLargestHeap) return {};
  if (needed > buffer_.size) {
    const uint64_t room = std::min(needed / 4 / kUnitBytes * 6 * kUnitBytes, kLargestHeap);
    const Buffer smaller = std::exchange(buffer_, device_->createBuffer(label_, room, usage_));
    Commands(*device_).copy(smaller, buffer_);
  }
  block.address = std::exchange(used_, uint32_t(needed / kUnitBytes));
  return block;
}

void Heap::release(Block& block) {
  if (block.address != 0) free_[size_t(block.sizeClass)].push_back(std::exchange(block.address, 0));
}

}  // namespace farfield::gpu
