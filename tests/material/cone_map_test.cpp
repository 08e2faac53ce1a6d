#include "world/ground/cone_map.h"

#include <gtest/gtest.h>

#include "material/sample_maps.h"
#include "support/results.h"
#include "world/ground/relief_file.h"

namespace farfield::test {
namespace {

float coneWidth(uint8_t cone) { return world::kWidestCone * float(cone * cone) / (255 * 255); }

TEST(ConeMap, NoConeHoldsAPointWhereTheSurfaceFallsAway) {
  constexpr int kSide = 64;
  const auto heights = world::converted(gravel(kSide), [](float h) { return uint8_t(255 * h * h * h * h); });
  const Raster<uint8_t> cones = world::buildConeMap(heights);
  for (int i = 0; i < kSide * kSide; i += 7) {
    const ivec2 apex(i % kSide, i / kSide);
    for (int j = 0; j < 33 * 33; ++j) {
      const ivec2 offset(j % 33 - 16, j / 33 - 16), crest = apex + offset, beyond = crest + glm::sign(offset);
      const int height = world::wrappedAt(heights, crest.x, crest.y);
      if (height <= world::wrappedAt(heights, beyond.x, beyond.y)) continue;
      const float reach = coneWidth(cones.pixels[i]) * float(height - heights.pixels[i]) / 255 * kSide;
      ASSERT_LE(reach, glm::length(vec2(offset)) + 1e-3f) << i << " " << j;
    }
  }
}

TEST(ConeMap, AConeReachesMostOfTheWayToALonePeakEvenAcrossTheEdge) {
  Raster<uint8_t> heights({256, 256});
  heights.at(2, 100) = 255;
  const Raster<uint8_t> cones = world::buildConeMap(heights);
  for (const int distance : {10, 25, 60}) {
    const float reach = 256 * coneWidth(world::wrappedAt(cones, 2 - distance, 100));
    EXPECT_LE(reach, distance - 1);
    EXPECT_GT(reach, 0.6f * float(distance));
  }
  EXPECT_EQ(cones.at(130, 230), 255);
}

TEST(ReliefFile, KeepsEveryTexelAndRefusesEveryTruncation) {
  const auto relief =
      rasterOf({256, 256}, [](vec2 uv) { return world::ReliefTexel(255 * bumps(uv), 5 * int(50 * uv.x)); });
  const Bytes bytes = world::ReliefFile::encode(relief);
  const auto file = must(world::ReliefFile::open(bytes, 256));
  std::vector<world::ReliefTexel> texels;
  for (int i = 0; i < file.strips(); ++i)
    std::ranges::copy(must(file.decodeStrip(i)).pixels, std::back_inserter(texels));
  EXPECT_TRUE(texels == relief.pixels);
  for (size_t size = 0; size < bytes.size(); size += 13)
    EXPECT_FALSE(world::ReliefFile::open({bytes.data(), size}, 256));
}

}  // namespace
}  // namespace farfield::test
