#include "import/elevation/spikes.h"

#include <gtest/gtest.h>

#include "support/results.h"

namespace farfield::test {
namespace {

TEST(Spikes, TowersAndPitsGoAndRidgesAndCliffsStay) {
  import::Samples land(ivec2(40));
  for (int i = 0; i < 1600; ++i) {
    const int x = i % 40, y = i / 40;
    land.at(x, y) = float(5 * y + (x == 20 ? 300 : 0) + (x > 30 ? 400 : 0));
  }
  import::Samples noisy = land;
  for (const ivec2 at : {ivec2(8, 8), ivec2(9, 8), ivec2(9, 9)}) noisy.at(at.x, at.y) += 250;
  noisy.at(10, 30) -= 120;
  const import::Grid grid = import::withoutSpikes(import::gridInMemory(noisy), 30);
  const import::Samples cleaned = must(grid.read(grid.whole()));
  for (size_t i = 0; i < land.pixels.size(); ++i) ASSERT_EQ(cleaned.pixels[i], land.pixels[i]) << i;
  EXPECT_EQ(must(grid.read({{9, 9}, {10, 10}})).at(0, 0), land.at(9, 9));
}

}  // namespace
}  // namespace farfield::test
