#include "world/integer_table.h"

#include "core/math.h"

namespace farfield::world {

Bytes encodeIntegerTable(std::span<const int32_t> values, size_t width) {
  Bytes bytes;
  for (size_t i = 0; i < values.size(); ++i) {
    const uint32_t difference = uint32_t(values[i]) - (i < width ? 0 : uint32_t(values[i - width]));
    uint32_t zigzag = (difference << 1) ^ (0 - (difference >> 31));
    for (; zigzag >= 128; zigzag >>= 7) bytes.push_back(uint8_t(zigzag | 128));
    bytes.push_back(uint8_t(zigzag));
  }
  return bytes;
}

std::optional<std::vector<int32_t>> decodeIntegerTable(std::span<const uint8_t> bytes, size_t width) {
  std::vector<int32_t> values;
  uint32_t zigzag = 0;
  int shift = 0;
  for (const uint8_t byte : bytes) {
    if (shift > 28) return std::nullopt;
    zigzag |= uint32_t(byte & 127) << shift;
    shift += 7;
    if (byte >= 128) continue;
    const uint32_t above = values.size() < width ? 0 : uint32_t(values[values.size() - width]);
    values.push_back(int32_t(above + ((zigzag >> 1) ^ (0 - (zigzag & 1)))));
    zigzag = 0;
    shift = 0;
  }
  if (shift != 0 || values.size() % width != 0) return std::nullopt;
  return values;
}

}  // namespace farfield::world
