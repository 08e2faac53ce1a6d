// In place of core/numbers, whose printf and strtod would add 9 KB to a visitor's download. The engine stores no text.
#include <cmath>

#include "bridge/bridge.h"
#include "core/text.h"

namespace farfield {
namespace {

// clang-format off
EM_JS(double, numberSpelt, (const char* text, size_t size), {
  const spelt = UTF8ToString(text, size);
  return size && spelt == spelt.trim() ? Number(spelt) : NaN;
});
// clang-format on

}  // namespace

std::string toText(double number) { return bridge::decimalOf(number, 7); }

std::optional<double> parseNumber(std::string_view text) {
  const double number = numberSpelt(text.data(), text.size());
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace farfield
