#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>

#include "core/name_words.h"

/// Reading the values of OpenStreetMap's tags.
namespace farfield::builder {

/// As in bridge=viaduct.
inline bool isSet(std::string_view value) { return !value.empty() && !isAmong("no false 0", value); }

/// The first number, in metres if it is written in feet. Nothing unless it lies from `low` to `high`.
inline std::optional<double> measureIn(std::string_view value, double low, double high) {
  constexpr double kFoot = 0.3048;
  std::string text(value);
  std::ranges::replace(text, ',', '.');
  char* end = nullptr;
  double number = std::strtod(text.c_str(), &end);
  if (end == text.c_str()) return std::nullopt;
  while (*end == ' ') ++end;
  if (*end == '\'' || *end == 'f') number *= kFoot;
  return number >= low && number <= high ? std::optional(number) : std::nullopt;
}

}  // namespace farfield::builder
