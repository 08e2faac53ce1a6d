#pragma once

#include <string>

namespace farfield::import {

/// Of the ASCII letters only.
inline std::string lowerCase(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
  return text;
}

}  // namespace farfield::import
