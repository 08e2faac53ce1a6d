#include "import/trees/geojson_inventory.h"

#include <array>
#include <map>

#include <nlohmann/json.hpp>

namespace farfield::import {
namespace {

using GeoJson = nlohmann::json;

constexpr int kMaxGeoJsonDepth = 32;
/// Bounds the memory that one feature, or a member beside the features, can take.
constexpr uint64_t kMaxFeatureValues = 5'000'000;

class FeatureReader {
 public:
  explicit FeatureReader(RowBatches& rows) : rows_(&rows) { rows.form = {"feature", "EPSG:4326"}; }

  /// The parser's callback. It discards each feature once it is read, and can stop the parser only by throwing.
  bool operator()(int depth, GeoJson::parse_event_t event, const GeoJson& value) {
    using Event = GeoJson::parse_event_t;
    if (depth > kMaxGeoJsonDepth || ++values_ > kMaxFeatureValues) {
      throw std::runtime_error("it is nested too deeply, or has a feature of millions of values.");
    }
    if (event == Event::key && depth == 1) member_ = value;
    if (event != Event::object_end) return true;
    const bool isFeature = depth == 2 && member_ == "features";
    if (depth == 1 && member_ == "crs") check(readCrs(value));
    if (!isFeature) return true;
    values_ = 0;
    check(readFeature(value));
    return false;
  }

 private:
  static void check(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
  }

  /// GeoJSON of 2008, which QGIS still writes, names a system such as "urn:ogc:def:crs:EPSG::25831".
  Status readCrs(const GeoJson& crs) {
    const std::string name = crs.at("properties").at("name");
    if (name.ends_with("CRS84") || name.ends_with(":4326")) return {};
    if (name.find("EPSG") == std::string::npos) return fail("its system ", name, " has no EPSG code.");
    return rows_->setCrs("EPSG:" + name.substr(name.find_last_of(":/") + 1));
  }

  Status readFeature(const GeoJson& feature) {
    InventoryRow row{.number = ++features_};
    if (feature.contains("properties") && feature["properties"].is_object()) {
      FF_CHECK(readProperties(feature["properties"], row));
    }
    const GeoJson& geometry = feature.at("geometry");
    const std::string type = geometry.is_object() ? geometry.at("type") : "empty";
    if (type != "Point" && type != "MultiPoint") {
      return fail("feature ", row.number, " is ", type, ", not a Point. Export the trees as points, or use a mask.");
    }
    const auto add = [&](const GeoJson& point) {
      row.x = point.at(0);
      row.y = point.at(1);
      return rows_->add(row);
    };
    if (type == "Point") return add(geometry.at("coordinates"));
    for (const GeoJson& point : geometry.at("coordinates")) FF_CHECK(add(point));
    return {};
  }

  Status readProperties(const GeoJson& properties, InventoryRow& row) {
    std::array<int, Column::kRoles> ranks{};
    for (const auto& [name, value] : properties.items()) {
      if (columns_.size() > 10'000) columns_.clear();
      const auto [entry, isNew] = columns_.try_emplace(name);
      if (isNew) entry->second = Column::named(name);
      const std::optional<Column>& column = entry->second;
      if (!column || column->role < Column::Species || value.is_null()) continue;
      if (ranks[column->role] != 0 && ranks[column->role] < column->rank) continue;
      ranks[column->role] = column->rank;
      const Status stored = store(*column, value, row);
      if (!stored) return stored.error().in(concat("feature ", row.number, ", ", name));
    }
    return {};
  }

  static Status store(const Column& column, const GeoJson& value, InventoryRow& row) {
    if (column.role != Column::Species && value.is_number()) return column.store(value, row);
    const std::string text(trimmed(value.is_string() ? value.get<std::string>() : value.dump()));
    if (column.role == Column::Species) row.species = text;
    if (column.role == Column::Species || isBlank(text)) return {};
    FF_TRY(const double number, parseCell(text, text.find(',') == std::string::npos ? '.' : 0));
    return column.store(number, row);
  }

  RowBatches* rows_;
  std::string member_;
  uint64_t features_ = 0, values_ = 0;
  std::map<std::string, std::optional<Column>> columns_;
};

}  // namespace

Status readGeoJsonInventory(std::istream& file, RowBatches& rows) {
  try {
    FeatureReader reader(rows);
    const GeoJson rest = GeoJson::parse(file, std::ref(reader));
    if (!rest.contains("features")) return fail("it is not a GeoJSON FeatureCollection.");
    return {};
  } catch (const GeoJson::exception& error) {
    return fail("it is not valid GeoJSON: ", std::string_view(error.what()).substr(0, 200));
  } catch (const std::runtime_error& error) {
    return fail(error.what());
  }
}

}  // namespace farfield::import
