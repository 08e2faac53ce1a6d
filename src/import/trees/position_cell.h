#pragma once

#include <optional>
#include <vector>

#include "core/math.h"
#include "core/result.h"

namespace farfield::import {

Error noPosition();
Error noPoint(std::string_view shape);

/// The x and y of a point, or of each of a set; any other shape is an error. Nothing if the text is no geometry. Each
/// platform has its own.
std::optional<Result<std::vector<dvec2>>> pointsInGeometry(const std::string& text);

/// A cell with WKT, hexadecimal WKB, a GeoJSON geometry or a pair of numbers. With `latitudeFirst`, a pair that may
/// be degrees is turned round, unless it is in square brackets as those of GeoJSON are.
Result<std::vector<dvec2>> pointsInCell(std::string_view cell, char decimalMark, bool latitudeFirst = false);

}  // namespace farfield::import
