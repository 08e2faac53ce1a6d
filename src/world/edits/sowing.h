#pragma once

#include "world/edits/edit_reader.h"
#include "world/species.h"

namespace farfield::world {

/// The rate at which `density` of the free places are filled; see Sowing. A density of one leaves one in a thousand.
float rateOfDensity(double density);

/// The square of the steepest gradient that a species is sown on.
float steepestSowing(const Species& species);

/// Which of `members` is sown on a free place, if any. Each has a lot of its own, so sowing one kind moves no other.
std::optional<uint32_t> drawSown(const Planting& planting, std::span<const Species> species,
                                 std::span<const uint32_t> members, vec2 gradient, uint32_t lot);

}  // namespace farfield::world
