#include "import/text_encoding.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace farfield::import {

Status checkNotUtf16(std::string_view start) {
  if (!start.starts_with("\xFF\xFE") && !start.starts_with("\xFE\xFF")) return {};
  return fail("it is UTF-16 text. Save it as UTF-8.");
}

bool isAscii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return uint8_t(c) < 0x80; });
}

bool isUtf8(std::string_view text) {
  int owed = 0;
  for (const char c : text) {
    const int ones = std::countl_one(uint8_t(c));
    if ((ones == 1) != (owed > 0) || ones > 4 || (ones == 2 && uint8_t(c) < 0xC2)) return false;
    owed = ones == 1 ? owed - 1 : std::max(ones - 1, 0);
  }
  return owed == 0;
}

std::string asUtf8(std::string text) {
  if (isUtf8(text)) return text;
  std::string wide;
  for (const char c : text) {
    if (uint8_t(c) >= 0x80) wide += char(0xC0 | uint8_t(c) >> 6);
    wide += uint8_t(c) >= 0x80 ? char(uint8_t(c) & 0xBF) : c;
  }
  return wide;
}

Bytes decodeBase64(std::string_view text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<int8_t, 256> values{};
  values.fill(-1);
  for (size_t i = 0; i < kDigits.size(); ++i) values[uint8_t(kDigits[i])] = int8_t(i);
  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3);
  uint32_t bits = 0, count = 0;
  for (const char c : text) {
    if (values[uint8_t(c)] < 0) continue;
    bits = bits << 6 | uint32_t(values[uint8_t(c)]);
    count += 6;
    if (count >= 8) bytes.push_back(uint8_t(bits >> (count -= 8)));
  }
  return bytes;
}

std::string decodePercents(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = text.data() + i + 1;
    const bool escape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += escape ? char(byte) : text[i];
    if (escape) i += 2;
  }
  return plain;
}

}  // namespace farfield::import
