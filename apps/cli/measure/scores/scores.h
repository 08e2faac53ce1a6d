#pragma once

#include "reference/compare/figures.h"
#include "reference/compare/popping.h"

namespace farfield::cli {

/// What `farfield compare` prints.
struct Scores {
  reference::Comparison comparison;
  std::optional<reference::Popping> popping;
};

/// A figure that could not be measured is null here, and a dash in the table.
std::string jsonOf(const Scores& scores);
std::string tableOf(const Scores& scores);

}  // namespace farfield::cli
