#pragma once

#include <algorithm>
#include <string_view>

namespace farfield::import {

/// Removes the first line from `text`, whichever way it ends.
inline std::string_view takeLine(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// Removes the first word from `line`.
inline std::string_view takeWord(std::string_view& line) {
  const auto isGap = [](char c) { return c == ' ' || c == '\t'; };
  const auto start = std::ranges::find_if_not(line, isGap), end = std::find_if(start, line.end(), isGap);
  line = {end, line.end()};
  return {start, end};
}

}  // namespace farfield::import
