#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "import/letter_case.h"

namespace farfield::import {

/// A feature's attributes or tags, as names and values in UTF-8. Those without a value are left out.
struct Attributes {
  std::vector<std::pair<std::string, std::string>> all;

  /// Empty if there is none. Capitals in the name make no difference, since Shapefiles often have nothing else.
  [[nodiscard]] std::string_view operator[](std::string_view name) const {
    const auto found = std::ranges::find_if(all, [&](const auto& own) { return sameLetters(own.first, name); });
    return found == all.end() ? std::string_view() : found->second;
  }
};

}  // namespace farfield::import
