// Points in the cells of a table. They are too many to ask GDAL about one by one, and would make it load.
#include <algorithm>
#include <ranges>

#include "core/name_words.h"
#include "import/trees/cells.h"
#include "import/vector/stored_vectors.h"
#include "import/web/host.h"

namespace farfield::import {
namespace {

/// One without corners, for the name of a kind that is no point.
std::optional<Shape> shapeOfKind(const std::string& kind) {
  if (isAmong("linestring multilinestring", kind)) return Shape{.lines = {{}}};
  if (isAmong("polygon multipolygon geometrycollection", kind)) return Shape{.polygons = {{}}};
  return std::nullopt;
}

std::optional<Shape> shapeOfGeoJson(const HostValue& geometry) {
  if (!geometry.is_object() || !geometry.value("type", HostValue()).is_string()) return std::nullopt;
  const std::string kind = lowerCase(geometry["type"].get<std::string>());
  if (!isAmong("point multipoint", kind)) return shapeOfKind(kind);
  const HostValue coordinates = geometry.value("coordinates", HostValue());
  Shape shape;
  for (const HostValue& point : kind == "point" ? HostValue::array({coordinates}) : coordinates) {
    if (point.is_array() && point.size() >= 2 && point[0].is_number() && point[1].is_number())
      shape.points.emplace_back(point[0].get<double>(), point[1].get<double>());
  }
  return shape;
}

std::optional<Shape> shapeOfWkt(const std::string& text) {
  const std::string kind = lowerCase(text.substr(0, text.find_first_of(" (")));
  if (!isAmong("point pointz multipoint multipointz", kind)) return shapeOfKind(kind);
  std::string list = text.substr(std::min(text.find('('), text.size()));
  std::erase_if(list, [](char c) { return c == '(' || c == ')'; });
  Shape shape;
  for (const auto part : std::views::split(list, ',')) {
    const std::string_view point = trimmed({part.begin(), part.end()});
    const size_t gap = std::min(point.find(' '), point.size());
    const std::string_view rest = trimmed(point.substr(gap));
    const auto x = parseNumber(point.substr(0, gap)), y = parseNumber(rest.substr(0, rest.find(' ')));
    if (!x || !y) return std::nullopt;
    shape.points.emplace_back(*x, *y);
  }
  return shape;
}

}  // namespace

Result<std::optional<Shape>> shapeInText(const std::string& text) {
  if (text.starts_with('0') && text.size() >= 42) return needsTheCommand("the browser does not read positions in WKB.");
  return text.starts_with('{') ? shapeOfGeoJson(HostValue::parse(text, nullptr, false)) : shapeOfWkt(text);
}

}  // namespace farfield::import
