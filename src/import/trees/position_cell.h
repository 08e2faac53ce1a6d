#pragma once

#include <vector>

#include "core/result.h"
#include "import/vector/shape.h"

namespace farfield::import {

Error noPosition();

/// The x and y of a point, or of each of a set. Any other shape is an error.
Result<std::vector<dvec2>> pointsOf(const Shape& shape);

/// A cell with WKT, hexadecimal WKB, a GeoJSON geometry or a pair of numbers. With `latitudeFirst`, a pair that may
/// be degrees is turned round, unless it is in square brackets as those of GeoJSON are.
Result<std::vector<dvec2>> pointsInCell(std::string_view cell, char decimalMark, bool latitudeFirst = false);

}  // namespace farfield::import
