#pragma once

#include <algorithm>
#include <string>

/// Of the ASCII letters only.
namespace farfield::import {

inline char smallLetter(char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; }

inline std::string lowerCase(std::string text) {
  for (char& c : text) c = smallLetter(c);
  return text;
}

inline bool sameLetters(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, smallLetter, smallLetter);
}

}  // namespace farfield::import
