#pragma once

#include <iomanip>

#include "builder/convert_vectors.h"
#include "builder/project.h"
#include "import/raster/projection.h"
#include "import/vector/shape.h"

namespace farfield::test {

/// A project whose ground, from -120 to 120 m, lies in UTM zone 31, and vector files of that place.
class MapProject : public Project {
 protected:
  MapProject() { georeference(); }

  /// PROJ's longitude and latitude for a position in the world.
  static dvec2 lonLatAt(dvec2 position) {
    static const import::PointMap kMap = must(import::projection("EPSG:32631", import::kLonLat));
    return import::mapped(kMap, dvec2(400'000, 4'700'000) + position * dvec2(1, -1));
  }

  static std::string digits(double value) { return (std::ostringstream() << std::setprecision(12) << value).str(); }

  /// As in GeoJSON.
  static std::string at(dvec2 position) {
    return concat("[", digits(lonLatAt(position).x), ",", digits(lonLatAt(position).y), "]");
  }
  static std::string through(const import::Line& line) {
    std::string text;
    for (const dvec2 point : line) text += concat(text.empty() ? "[" : ",", at(point));
    return text + "]";
  }
  static std::string square(dvec2 low, dvec2 high) {
    return through({low, {high.x, low.y}, high, {low.x, high.y}, low});
  }
  static std::string feature(std::string_view type, const std::string& coordinates, std::string_view properties = "") {
    return concat(R"({"type": "Feature", "properties": {)", properties, R"(}, "geometry": {"type": ")", type,
                  R"(", "coordinates": )", coordinates, "}}");
  }
  void writeFeatures(const std::string& name, const std::vector<std::string>& features,
                     std::string_view members = "") const {
    std::string list;
    for (const std::string& one : features) list += concat(list.empty() ? "" : ",\n", one);
    write(name, concat(R"({"type": "FeatureCollection", )", members, R"("features": [)", list, "]}"));
  }

  /// As in OpenStreetMap and GPX.
  static std::string lonAndLat(dvec2 position) {
    return concat("lon='", digits(lonLatAt(position).x), "' lat='", digits(lonLatAt(position).y), "'");
  }

  void convert(const std::string& from, const std::string& to, const std::string& options = "") const {
    convertVectors(folder / from, folder / to, options);
  }
};

}  // namespace farfield::test
