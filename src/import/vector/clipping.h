#pragma once

#include "import/vector/shape.h"

namespace farfield::import {

/// The stretches of a line that lie in a box, in its direction.
std::vector<Line> clipLine(const Line& line, const Region& box);

/// Sutherland and Hodgman's clipping. Where the box parts a ring, the pieces stay joined along the box's sides.
Line clipRing(Line ring, const Region& box);

}  // namespace farfield::import
