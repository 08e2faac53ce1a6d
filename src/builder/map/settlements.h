#pragma once

#include <span>

#include "core/math.h"
#include "farfield/edits.h"

namespace farfield::builder {

/// The outlines of the ground that buildings and streets take up, with their gardens, within a region. Maps often leave
/// that out, and the rules would then grow a forest between the houses.
std::vector<std::vector<dvec2>> settledGround(std::span<const edits::Building> buildings,
                                              std::span<const dvec2> streetPoints, const Region& world);

}  // namespace farfield::builder
