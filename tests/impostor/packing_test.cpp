#include "impostor/packing.h"

#include <gtest/gtest.h>

#include "core/hash.h"

namespace farfield::impostor {
namespace {

TEST(Packing, BlocksNeverOverlapAndTilesStayAligned) {
  for (uint32_t seed = 0; seed < 100; ++seed) {
    std::vector<TileBlock> blocks;
    for (uint32_t i = 0; i <= seed % 32; ++i) {
      const uint32_t bits = hash(seed * 32 + i);
      blocks.push_back({{3 + bits % 14, 1 + (bits >> 8) % 16}, 4U << ((bits >> 16) % 6)});
    }
    const Packing packing = packBlocks(blocks, 8192);
    for (size_t i = 0; i < blocks.size(); ++i) {
      const uvec2 low = packing.origins[i], high = low + blocks[i].size();
      ASSERT_EQ(low % blocks[i].tilePixels, uvec2(0));
      ASSERT_TRUE(glm::all(glm::lessThanEqual(high, packing.size)));
      for (size_t k = 0; k < i; ++k) {
        const uvec2 from = glm::max(low, packing.origins[k]),
                    to = glm::min(high, packing.origins[k] + blocks[k].size());
        ASSERT_FALSE(from.x < to.x && from.y < to.y) << seed;
      }
    }
  }
}

TEST(Packing, OneFullAtlasAndTwelveHalvedOnesWasteNothing) {
  std::vector<TileBlock> blocks(13, {{12, 12}, 64});
  blocks[5].tilePixels = 128;
  const uvec2 size = packBlocks(blocks, 8192).size;
  EXPECT_EQ(size.x * size.y, 4U * 1536 * 1536);
}

}  // namespace
}  // namespace farfield::impostor
