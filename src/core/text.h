#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace farfield {

inline std::string toText(std::string_view text) { return std::string(text); }
std::string toText(std::integral auto number) { return std::to_string(number); }
/// Seven significant digits, without trailing zeros.
std::string toText(double number);

/// The last `count` of them, in lower case.
std::string hexDigits(uint64_t number, int count);

inline std::string_view textPart(std::string_view text) { return text; }
template <class T>
  requires(!std::convertible_to<const T&, std::string_view>)
std::string textPart(const T& value) {
  return toText(value);
}
[[gnu::noinline]] std::string joinParts(std::initializer_list<std::string_view> parts);

/// The engine's stand-in for std::format, which would add a third to the size of the WebAssembly.
template <class... Parts>
std::string concat(const Parts&... parts) {
  return joinParts({std::string_view(textPart(parts))...});
}

/// The finite number that the whole of `text` spells.
std::optional<double> parseNumber(std::string_view text);

/// The name that is fewest edits away from `misspelt`.
std::string_view nearestName(std::string_view misspelt, std::span<const std::string_view> names);

}  // namespace farfield
