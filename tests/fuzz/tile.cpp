#include <cstring>

#include "fuzz/require.h"
#include "world/tile_codec.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace farfield;
  for (const int channels : {1, 3}) {
    const auto tile = world::decodeTile({.tileCells = 32, .channels = channels}, {data, size});
    test::require(!tile || tile->values.size() == size_t(channels) * 35 * 35);
  }
  const auto grid = world::decodeGrid({data, size}, {35, 35});
  test::require(!grid || grid->size() == size_t(35) * 35);

  // Taken as samples, any input must come back exactly.
  constexpr int kWidth = 9;
  std::vector<int32_t> values(size / sizeof(int32_t) / kWidth * kWidth);
  if (values.empty()) return 0;
  std::memcpy(values.data(), data, values.size() * sizeof(int32_t));
  const auto again = world::decodeGrid(world::encodeGrid(values, kWidth), {kWidth, values.size() / kWidth});
  test::require(again && *again == values);
  return 0;
}
