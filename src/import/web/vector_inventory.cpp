// Points in GeoJSON and in well-known text. The command has GDAL for these and all other vector formats.
#include "import/trees/vector_inventory.h"

#include <algorithm>
#include <ranges>

#include "core/name_words.h"
#include "core/native/file.h"
#include "import/letter_case.h"
#include "import/raster/projection.h"
#include "import/raster/raster_names.h"
#include "import/trees/cells.h"
#include "import/trees/position_cell.h"
#include "import/web/host.h"

namespace farfield::import {
namespace {

/// Columns keep the order of the file.
using GeoJson = nlohmann::ordered_json;
using Points = Result<std::vector<dvec2>>;

/// Parsed JSON takes many times the room of its text.
constexpr uintmax_t kMaxGeoJsonBytes = 128 << 20;

/// Null if there is none.
const GeoJson& memberOf(const GeoJson& object, const std::string& name) {
  static const GeoJson kNone;
  return object.is_object() && object.contains(name) ? object[name] : kNone;
}

Points pointsOfGeoJson(const GeoJson& geometry) {
  const GeoJson &type = memberOf(geometry, "type"), &coordinates = memberOf(geometry, "coordinates");
  if (!type.is_string()) return noPosition();
  if (type != "Point" && type != "MultiPoint") return noPoint(type.get<std::string>());
  std::vector<dvec2> points;
  for (const GeoJson& point : type == "Point" ? GeoJson::array({coordinates}) : coordinates) {
    if (point.is_array() && point.size() >= 2 && point[0].is_number() && point[1].is_number()) {
      points.emplace_back(point[0].get<double>(), point[1].get<double>());
    }
  }
  return points.empty() ? Points(noPosition()) : points;
}

std::optional<Points> pointsOfWkt(const std::string& text) {
  const std::string shape = text.substr(0, text.find_first_of(" (")), kind = lowerCase(shape);
  if (isAmong("linestring polygon multilinestring multipolygon geometrycollection", kind)) return noPoint(shape);
  if (!isAmong("point pointz multipoint multipointz", kind)) return std::nullopt;
  std::string list = text.substr(std::min(text.find('('), text.size()));
  if (list.empty()) return noPosition();
  std::erase_if(list, [](char c) { return c == '(' || c == ')'; });
  std::vector<dvec2> points;
  for (const auto part : std::views::split(list, ',')) {
    const std::string_view point = trimmed({part.begin(), part.end()});
    const size_t gap = std::min(point.find(' '), point.size());
    const std::string_view rest = trimmed(point.substr(gap));
    const auto x = parseNumber(point.substr(0, gap)), y = parseNumber(rest.substr(0, rest.find(' ')));
    if (!x || !y) return std::nullopt;
    points.emplace_back(*x, *y);
  }
  return points;
}

std::vector<std::string> headingsOf(const GeoJson& features) {
  std::vector<std::string> headings;
  for (const GeoJson& feature : features) {
    const GeoJson& properties = memberOf(feature, "properties");
    if (!properties.is_object()) continue;
    for (const auto& [name, value] : properties.items()) {
      if (std::ranges::count(headings, name) == 0) headings.push_back(name);
    }
  }
  return headings;
}

std::vector<std::string> cellsOf(const GeoJson& feature, std::span<const std::string> headings) {
  std::vector<std::string> cells;
  for (const std::string& heading : headings) {
    const GeoJson& value = memberOf(memberOf(feature, "properties"), heading);
    cells.emplace_back(trimmed(value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump()));
  }
  return cells;
}

Status readFeatures(const GeoJson& document, const ColumnNames& stated, RowReader& reader) {
  const GeoJson& features = document["features"];
  const std::vector<std::string> headings = headingsOf(features);
  if (stated.position || stated.x || stated.lon) {
    return needsTheCommand("the browser takes the positions of GeoJSON from its geometry, and not from `columns`.");
  }
  FF_TRY(Header header, headerOfFeatures(headings, stated));
  FF_CHECK(reader.begin(std::move(header), std::nullopt));
  reader.form.rowName = "feature";
  const GeoJson& named = memberOf(memberOf(memberOf(document, "crs"), "properties"), "name");
  FF_TRY(const Crs crs, crsOf(named.is_string() ? named.get<std::string>() : kLonLat));
  reader.form.crs = crs.text;
  for (uint64_t number = 0; const GeoJson& feature : features) {
    const std::vector<std::string> texts = cellsOf(feature, headings);
    reader.form.shareRead = double(++number) / double(features.size());
    FF_CHECK(reader.addFeature(number, std::vector<std::string_view>(texts.begin(), texts.end()),
                               pointsOfGeoJson(memberOf(feature, "geometry"))));
  }
  return {};
}

}  // namespace

std::optional<Points> pointsInGeometry(const std::string& text) {
  if (text.starts_with('0') && text.size() >= 42) return needsTheCommand("the browser does not read positions in WKB.");
  if (!text.starts_with('{')) return pointsOfWkt(text);
  const GeoJson geometry = GeoJson::parse(text, nullptr, false);
  return memberOf(geometry, "type").is_string() ? std::optional(pointsOfGeoJson(geometry)) : std::nullopt;
}

Result<bool> readVectorInventory(const std::filesystem::path& path, const InventoryOptions& options,
                                 RowReader& reader) {
  const Error otherFormat =
      needsTheCommand("the browser reads tree lists only as CSV, or as a GeoJSON FeatureCollection.");
  if (!isAmong("json geojson", extensionOf(path.string()))) return otherFormat;
  if (std::error_code error; std::filesystem::file_size(path, error) > kMaxGeoJsonBytes) {
    return needsTheCommand("the browser reads GeoJSON of up to ", kMaxGeoJsonBytes >> 20, " MB. Export it as CSV.");
  }
  FF_TRY(const Bytes bytes, readFile(path));
  const GeoJson document = GeoJson::parse(bytes, nullptr, false);
  if (document.is_discarded()) return false;
  if (memberOf(document, "type") != "FeatureCollection" || !memberOf(document, "features").is_array())
    return otherFormat;
  FF_CHECK(readFeatures(document, options.columns, reader));
  return true;
}

}  // namespace farfield::import
