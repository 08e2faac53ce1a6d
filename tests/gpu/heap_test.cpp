#include "gpu/heap.h"

#include "support/gpu_test.h"

namespace farfield::test {
namespace {

using HeapTest = GpuTest;

TEST_F(HeapTest, BlocksKeepTheirBytesAsItGrows) {
  gpu::Heap heap(device(), "heap", 1);
  std::vector<gpu::Heap::Block> blocks;
  for (uint32_t i = 1; i <= 12; ++i) {
    const std::vector<uint32_t> words(size_t(10'000) * i, i);
    blocks.push_back(heap.allocate(std::span(words).size_bytes()));
    device().write(heap.buffer(), words, blocks.back().address * gpu::Heap::kUnitBytes);
  }
  std::vector<uint32_t> words;
  gpu::Commands(device()).read(heap.buffer(),
                               [&](const Result<Bytes>& bytes) { words = gpu::valuesOf<uint32_t>(*bytes); });
  device().wait();
  for (uint32_t i = 1; i <= 12; ++i) {
    const auto own = std::span(words).subspan(size_t(4) * blocks[i - 1].address, size_t(10'000) * i);
    EXPECT_EQ(std::ranges::count(own, i), own.size());
  }
}

TEST_F(HeapTest, ReusesWhatIsReleasedAndRefusesWhatCannotBeBound) {
  gpu::Heap heap(device(), "heap", 1);
  gpu::Heap::Block block = heap.allocate(1000);
  const uint32_t address = block.address;
  heap.release(block);
  EXPECT_EQ(heap.allocate(990).address, address);
  EXPECT_EQ(heap.allocate(200 << 20).address, 0U);
}

}  // namespace
}  // namespace farfield::test
