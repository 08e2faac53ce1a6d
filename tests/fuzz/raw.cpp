#include <array>
#include <sstream>

#include "fuzz/require.h"
#include "import/elevation/raw_heights.h"

/// The first byte picks the extension and the options; the rest is the file.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace farfield;
  if (size == 0) return 0;
  constexpr std::array kExtensions{".raw", ".r8", ".r16", ".r32"};
  constexpr std::array kOrders{"", "", "little", "big"};
  import::ElevationOptions options{.byteOrder = kOrders[data[0] >> 2 & 3]};
  if (const int width = data[0] >> 4; width > 0) options.rawSize = ivec2(width, int(size - 1) / width / 2);

  std::istringstream file(std::string(data + 1, data + size));
  const auto layout = import::inferRawLayout(file, kExtensions[data[0] & 3], options);
  if (layout) test::require(bool(import::readRaw(file, *layout, {{0, 0}, layout->size})));
  return 0;
}
