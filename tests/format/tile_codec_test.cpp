#include "world/tile_codec.h"

#include <random>

#include <gtest/gtest.h>

#include "core/hash.h"
#include "support/results.h"

namespace farfield::world {
namespace {

using test::must;

std::vector<int32_t> gridOf(ivec2 size, const auto& value) {
  std::vector<int32_t> values;
  values.reserve(size_t(size.x) * size_t(size.y));
  for (int i = 0; i < size.x * size.y; ++i) values.push_back(int32_t(value(i % size.x, i / size.x)));
  return values;
}

int32_t rollingGround(int x, int y) {
  return int32_t(4000 * valueNoise(vec2(x, y) / 40.0f, 1) + 9 * unitFromHash(hashCell({x, y}, 2)));
}

TEST(TileCodec, AnyIntegersComeBackExactly) {
  std::mt19937 random(hash(1));
  for (int round = 0; round < 400; ++round) {
    const ivec2 size(1 + random() % 40, 1 + random() % 40), used(1 + random() % 40, 1 + random() % 40);
    const uint32_t bits = random() % 32, shift = random() % 3 == 0 ? random() % 32 : 0, seed = random();
    const auto values = gridOf(size, [&](int x, int y) {
      const uint32_t noise = hashCell(glm::min(ivec2(x, y), used), seed);
      return (noise % 50 == 0 ? noise : noise >> bits) << shift;
    });
    ASSERT_EQ(must(decodeGrid(encodeGrid(values, size.x), size)), values) << "round " << round;
  }
}

TEST(TileCodec, EveryTruncationAndAnyExtraByteIsRefused) {
  const Pyramid pyramid{.tileCells = 32, .channels = 2, .step = 1};
  Bytes bytes = encodeLevels(gridOf({35, 70}, rollingGround), 35);
  ASSERT_TRUE(decodeTile(pyramid, bytes));
  for (size_t length = 0; length < bytes.size(); ++length) {
    EXPECT_FALSE(decodeTile(pyramid, Bytes(bytes.begin(), bytes.begin() + ptrdiff_t(length)))) << length;
  }
  bytes.push_back(0);
  EXPECT_FALSE(decodeTile(pyramid, bytes));

  const Bytes grid = encodeGrid(gridOf({35, 35}, rollingGround), 35);
  for (size_t length = 0; length < grid.size(); ++length) {
    EXPECT_FALSE(decodeGrid(Bytes(grid.begin(), grid.begin() + ptrdiff_t(length)), {35, 35})) << length;
  }
}

TEST(TileCodec, ConstantAndPlanarTilesAreTiny) {
  EXPECT_LT(encodeGrid(gridOf({259, 259}, [](int, int) { return 123457; }), 259).size(), 32U);
  EXPECT_LT(encodeGrid(gridOf({259, 259}, [](int x, int y) { return 3 * x - 7 * y; }), 259).size(), 259U * 259 / 20);
}

TEST(TileCodec, SmoothGroundCostsLittleMoreThanItsNoise) {
  const double noiseBits = std::log2(9.0);
  EXPECT_LT(8.0 * double(encodeGrid(gridOf({259, 259}, rollingGround), 259).size()) / (259 * 259), noiseBits + 1.2);
}

TEST(TileCodec, ValuesAreRoundedToTheNearestStep) {
  const Pyramid pyramid{.tileCells = 32, .step = 0.25, .offset = 0.1};
  std::vector<int32_t> levels(size_t(35) * 35, levelOf(pyramid, 7.7f));
  levels[1] = levelOf(pyramid, -3.3f);
  const Tile decoded = must(decodeTile(pyramid, encodeLevels(levels, 35)));
  EXPECT_FLOAT_EQ(decoded.values[0], 7.6f);
  EXPECT_FLOAT_EQ(decoded.values[1], -3.4f);
}

}  // namespace
}  // namespace farfield::world
