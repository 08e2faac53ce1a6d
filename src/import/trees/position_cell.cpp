#include "import/trees/position_cell.h"

#include <algorithm>

#include "import/trees/cells.h"
#include "import/vector/stored_vectors.h"

namespace farfield::import {
namespace {

/// Such as "46.95, 7.69", "(46,95; 7,69)" or "[7.69, 46.95, 540]".
std::optional<dvec2> pairIn(std::string_view cell, char decimalMark) {
  if (cell.starts_with('(') || cell.starts_with('[')) cell = trimmed(cell.substr(1, cell.size() - 2));
  for (const std::string_view separator : {";", ", ", "/", " ", ","}) {
    const size_t at = cell.find(separator);
    if (at == std::string_view::npos) continue;
    const std::string_view rest = trimmed(cell.substr(at + separator.size()));
    const auto number = [&](std::string_view text) {
      return parseCell(trimmed(text), text.find(',') == std::string_view::npos ? '.' : decimalMark);
    };
    // One number with a decimal comma is no pair.
    if (separator == "," && cell.find('.') == std::string_view::npos && decimalMark != '.') break;
    const auto first = number(cell.substr(0, at)), second = number(rest.substr(0, rest.find(separator)));
    if (first && second) return dvec2(*first, *second);
  }
  return std::nullopt;
}

}  // namespace

Error noPosition() { return fail("it has no position."); }

Result<std::vector<dvec2>> pointsOf(const Shape& shape) {
  if (shape.empty()) return noPosition();
  if (shape.polygons.empty() && shape.lines.empty()) return shape.points;
  return fail("it is a ", shape.polygons.empty() ? "line" : "polygon",
              ", not a point. Export the trees as points, or use a mask.");
}

Result<std::vector<dvec2>> pointsInCell(std::string_view cell, char decimalMark, bool latitudeFirst) {
  if (isBlank(cell)) return noPosition();
  if (const auto pair = pairIn(cell, decimalMark)) {
    const bool turn = latitudeFirst && !cell.starts_with('[') && std::abs(pair->x) <= 90 && std::abs(pair->y) <= 180;
    return std::vector{turn ? dvec2(pair->y, pair->x) : *pair};
  }
  FF_TRY(const auto shape, shapeInText(std::string(cell.substr(cell.starts_with("SRID=") ? cell.find(';') + 1 : 0))));
  return shape ? pointsOf(*shape) : fail("\"", cell.substr(0, 40), "\" is no position.");
}

}  // namespace farfield::import
