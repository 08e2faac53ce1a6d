#pragma once

#include "builder/map/ways.h"

namespace farfield::builder {

/// A map marks only an overpass's span as a bridge, and gives no heights. Each bridge that crosses a way on the ground
/// takes from the ways at its ends what it needs for its ramps, as far as their first junctions.
void addRamps(std::span<Way> spans, std::span<Way> ground);

}  // namespace farfield::builder
