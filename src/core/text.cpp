#include "core/text.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace farfield {
namespace {

size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i <= b.size(); ++i) {
      const size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

}  // namespace

std::string hexDigits(uint64_t number, int count) {
  std::string digits(size_t(count), '0');
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, number /= 16)
    *digit = "0123456789abcdef"[number % 16];
  return digits;
}

std::string joinParts(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

std::string_view nearestName(std::string_view misspelt, std::span<const std::string_view> names) {
  if (names.empty()) return {};
  return *std::ranges::min_element(names, {}, [&](std::string_view name) { return editDistance(misspelt, name); });
}

}  // namespace farfield
