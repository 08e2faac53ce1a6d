#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace farfield {

inline std::string toText(std::string_view text) { return std::string(text); }
std::string toText(std::integral auto number) { return std::to_string(number); }
/// Seven significant digits, without trailing zeros.
std::string toText(double number);

/// The engine's stand-in for std::format, which would add a third to the size of the WebAssembly.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  ((text += toText(parts)), ...);
  return text;
}

/// The finite number that the whole of `text` spells.
std::optional<double> parseNumber(std::string_view text);

/// The name that is fewest edits away from `misspelt`.
std::string_view nearestName(std::string_view misspelt, std::span<const std::string_view> names);

}  // namespace farfield
