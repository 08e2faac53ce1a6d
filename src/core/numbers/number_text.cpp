// A unit of its own, so that the browser's engine can link the page's conversions instead: web/engine/number_text.cpp.
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "core/text.h"

namespace farfield {

std::string toText(double number) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.7g", number);
  return digits.data();
}

std::optional<double> parseNumber(std::string_view text) {
  const std::string terminated(text);
  char* end = nullptr;
  const double number = std::strtod(terminated.c_str(), &end);
  if (text.empty() || end != terminated.c_str() + terminated.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace farfield
