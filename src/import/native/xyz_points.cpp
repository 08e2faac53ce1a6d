#include "import/native/xyz_points.h"

#include <algorithm>
#include <array>
#include <set>

#include <cpl_vsi_virtual.h>
#include <gdal_priv.h>

#include "import/letter_case.h"
#include "import/raster/grid.h"

namespace farfield::import {
namespace {

/// A comma parts the fields unless something else does, and it stands between digits.
std::vector<std::string> fieldsOf(const char* line) {
  std::vector<std::string> fields = CPLStringList(CSLTokenizeString2(line, " \t;\"", 0));
  const auto isPlain = [](const std::string& field) { return !field.starts_with(',') && !field.ends_with(','); };
  if (fields.size() < 3 || !std::ranges::all_of(fields, isPlain))
    return CPLStringList(CSLTokenizeString2(line, " \t;\",", 0));
  for (std::string& field : fields) std::ranges::replace(field, ',', '.');
  return fields;
}

/// Where east, north and height stand, by a header that names all three.
std::array<size_t, 3> columnsOf(const std::vector<std::string>& header) {
  constexpr std::array<std::array<std::string_view, 4>, 3> kStarts{
      {{"x", "lon", "east", "lng"}, {"y", "lat", "north", "north"}, {"z", "alt", "height", "elev"}}};
  std::array<size_t, 3> columns{};
  for (size_t axis = 0; axis < 3; ++axis) {
    const auto named = std::ranges::find_if(header, [&](const std::string& field) {
      return std::ranges::any_of(kStarts[axis], [&](auto start) { return lowerCase(field).starts_with(start); });
    });
    if (named == header.end()) return {0, 1, 2};
    columns[axis] = size_t(named - header.begin());
  }
  return columns;
}

Status forEachPoint(const std::string& name, const std::function<void(dvec3)>& visit) {
  const VSIVirtualHandleUniquePtr file(VSIFOpenL(name.c_str(), "rb"));
  if (!file) return fail("the file cannot be read.");
  std::array<size_t, 3> columns{0, 1, 2};
  bool started = false;
  // More than a header has are numbers that a separator of thousands has split.
  size_t mostFields = SIZE_MAX;
  for (uint64_t number = 1; const char* line = CPLReadLineL(file.get()); ++number) {
    const std::vector<std::string> fields = fieldsOf(line);
    if (fields.empty() || *line == '#' || *line == '/') continue;
    const auto value = [&](size_t axis) {
      return columns[axis] < fields.size() ? parseNumber(fields[columns[axis]]) : std::nullopt;
    };
    const auto east = value(0), north = value(1);
    if (east && north && columns[2] < fields.size() && fields.size() <= mostFields) {
      visit({*east, *north, value(2).value_or(NAN)});
      started = true;
    } else if (!started && !east) {
      columns = columnsOf(fields);
      mostFields = fields.size() >= 3 ? fields.size() : SIZE_MAX;
    } else {
      return fail("line ", number, " is not east, north and height: '", std::string(line).substr(0, 60),
                  "'. Mend or remove it.");
    }
  }
  return {};
}

Error notOnAGrid() {
  return fail("its points do not lie on a regular grid of at least 2 x 2. Make one of them, as gdal_grid does.");
}

/// Evenly spaced coordinates.
struct GridAxis {
  double first = 0, step = 0, count = 0;

  [[nodiscard]] int indexOf(double value) const { return int(std::lround((value - first) / step)); }
};

/// The coordinates have been rounded for print, and whole rows may be missing.
Result<GridAxis> axisThrough(const std::set<double>& distinct) {
  if (distinct.size() < 2) return notOnAGrid();
  const std::vector values(distinct.begin(), distinct.end());
  const double span = values.back() - values.front();
  double narrowest = span, steps = 0;
  for (size_t i = 1; i < values.size(); ++i) {
    if (const double gap = values[i] - values[i - 1]; gap > 1e-6 * span) narrowest = std::min(narrowest, gap);
  }
  for (size_t i = 1; i < values.size(); ++i) steps += std::round((values[i] - values[i - 1]) / narrowest);
  const GridAxis axis{values.front(), span / steps, steps + 1};
  const auto strays = [&](double value) {
    return std::abs(std::remainder(value - axis.first, axis.step)) > axis.step / 5;
  };
  if (std::ranges::any_of(values, strays)) return notOnAGrid();
  return axis;
}

}  // namespace

Result<Dataset> openXyzPoints(const std::string& name) {
  constexpr size_t kMostCoordinates = 1 << 20;
  constexpr double kMostCellsPerPoint = 20;
  std::set<double> eastings, northings;
  double points = 0;
  FF_CHECK(forEachPoint(name, [&](dvec3 point) {
    ++points;
    if (eastings.size() + northings.size() > kMostCoordinates) return;
    eastings.insert(point.x);
    northings.insert(point.y);
  }));
  FF_TRY(const GridAxis east, axisThrough(eastings));
  FF_TRY(const GridAxis north, axisThrough(northings));
  if (eastings.size() + northings.size() > kMostCoordinates || east.count * north.count > kMostCellsPerPoint * points)
    return notOnAGrid();
  FF_CHECK(checkGridSize({east.count, north.count}));

  Samples heights(ivec2(east.count, north.count), NAN);
  FF_CHECK(forEachPoint(name, [&](dvec3 point) {
    const ivec2 at = glm::clamp(ivec2(east.indexOf(point.x), north.indexOf(point.y)), ivec2(0), heights.size - 1);
    heights.at(at.x, heights.size.y - 1 - at.y) = float(point.z);
  }));
  const ivec2 size = heights.size;
  Dataset dataset(GetGDALDriverManager()->GetDriverByName("MEM")->Create("", size.x, size.y, 1, GDT_Float32, nullptr),
                  GDALClose);
  if (!dataset || dataset->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, size.x, size.y, heights.pixels.data(), size.x,
                                                      size.y, GDT_Float32, 0, 0) != CE_None) {
    return fail("there is not enough memory for its grid. Convert it to GeoTIFF.");
  }
  dataset->SetGeoTransform(
      {east.first - east.step / 2, east.step, 0, north.first + (north.count - 0.5) * north.step, 0, -north.step});
  return dataset;
}

}  // namespace farfield::import
