#include "import/native/netcdf/netcdf_dataset.h"

#include <algorithm>
#include <array>

#include <gdal_priv.h>
#include <netcdf.h>

#include "import/letter_case.h"
#include "import/native/netcdf/netcdf_file.h"
#include "import/raster/grid.h"

namespace farfield::import {
namespace {

GDALDataType gdalTypeOf(int type) {
  // By netCDF's numbers, of which 0 is no type and 2 is text.
  constexpr std::array kTypes{GDT_Unknown, GDT_Int8, GDT_Unknown, GDT_Int16,  GDT_Int32, GDT_Float32,
                              GDT_Float64, GDT_Byte, GDT_UInt16,  GDT_UInt32, GDT_Int64, GDT_UInt64};
  return type >= 0 && type <= NC_UINT64 ? kTypes[size_t(type)] : GDT_Unknown;
}

class NetcdfBand final : public GDALRasterBand {
 public:
  NetcdfBand(std::shared_ptr<NetcdfFile> file, const NetcdfVariable& variable)
      : file_(std::move(file)), variable_(variable), unit_(variable.attribute("units")) {
    const size_t rank = variable.shape.size();
    const auto blockSide = [&](size_t axis, size_t unchunked) {
      return int(
          std::min({variable.chunk.empty() ? unchunked : variable.chunk[axis], variable.shape[axis], size_t(4096)}));
    };
    eDataType = gdalTypeOf(variable.type);
    nBlockXSize = blockSide(rank - 1, SIZE_MAX);
    nBlockYSize = blockSide(rank - 2, 16);
    GDALRasterBand::SetDescription(variable.name.c_str());
    const std::string positive = variable.attribute("positive");
    const bool isDepth = variable.attribute("standard_name").starts_with("sea_floor_depth");
    if (!positive.empty() || isDepth)
      GDALRasterBand::SetMetadataItem("positive", positive.empty() ? "down" : positive.c_str());
  }

  double GetNoDataValue(int* found) override {
    return number(variable_.attribute("_FillValue").empty() ? "missing_value" : "_FillValue", 0, found);
  }
  double GetScale(int* found) override { return number("scale_factor", 1, found); }
  double GetOffset(int* found) override { return number("add_offset", 0, found); }
  const char* GetUnitType() override { return unit_.c_str(); }

 protected:
  CPLErr IReadBlock(int column, int row, void* block) override {
    ivec2 size{0};
    GetActualBlockSize(column, row, &size.x, &size.y);
    std::vector<size_t> first(variable_.shape.size() - 2, 0), count(first.size(), 1);
    first.insert(first.end(), {size_t(row) * size_t(nBlockYSize), size_t(column) * size_t(nBlockXSize)});
    count.insert(count.end(), {size_t(size.y), size_t(size.x)});
    const Result<std::vector<double>> values = file_->read(variable_, first, count);
    if (!values) return CE_Failure;
    const int bytes = GDALGetDataTypeSizeBytes(eDataType);
    for (size_t y = 0; y < size_t(size.y); ++y) {
      GDALCopyWords(&(*values)[y * size_t(size.x)], GDT_Float64, sizeof(double),
                    static_cast<GByte*>(block) + y * size_t(nBlockXSize * bytes), eDataType, bytes, size.x);
    }
    return CE_None;
  }

 private:
  double number(std::string_view attribute, double otherwise, int* found) const {
    const auto value = parseNumber(variable_.attribute(attribute));
    if (found) *found = value.has_value();
    return value.value_or(otherwise);
  }

  std::shared_ptr<NetcdfFile> file_;
  const NetcdfVariable& variable_;
  std::string unit_;
};

class NetcdfDataset final : public GDALDataset {
 public:
  NetcdfDataset(ivec2 size, const GDALGeoTransform& transform, OGRSpatialReference crs)
      : transform_(transform), crs_(std::move(crs)) {
    nRasterXSize = size.x;
    nRasterYSize = size.y;
  }

  void add(std::unique_ptr<GDALRasterBand> band) { SetBand(GetRasterCount() + 1, std::move(band)); }

  CPLErr GetGeoTransform(GDALGeoTransform& transform) const override {
    transform = transform_;
    return CE_None;
  }
  [[nodiscard]] const OGRSpatialReference* GetSpatialRef() const override { return crs_.IsEmpty() ? nullptr : &crs_; }

 private:
  GDALGeoTransform transform_;
  OGRSpatialReference crs_;
};

/// The variable of the coordinates along the last dimension of `grid`, or with `back` at 2, the one before it.
const NetcdfVariable* coordinatesOf(const NetcdfFile& file, const NetcdfVariable& grid, size_t back) {
  if (grid.dimensions.size() < 2 || gdalTypeOf(grid.type) == GDT_Unknown) return nullptr;
  const std::vector along{grid.dimensions[grid.dimensions.size() - back]};
  const auto found = std::ranges::find(file.variables(), along, &NetcdfVariable::dimensions);
  return found == file.variables().end() ? nullptr : &*found;
}

bool runsNorth(const NetcdfVariable& axis) {
  const std::string name = lowerCase(axis.name);
  return name == "y" || name.starts_with("lat") || name.starts_with("north") || axis.attribute("axis") == "Y" ||
         axis.attribute("units").ends_with("north");
}

/// The edge of the first cell, and the step.
Result<dvec2> spanOf(const NetcdfFile& file, const NetcdfVariable& axis) {
  FF_TRY(const std::vector<double> values, file.read(axis, std::array<size_t, 1>{}, axis.shape));
  const double step = values.size() < 2 ? NAN : (values.back() - values.front()) / double(values.size() - 1);
  for (size_t i = 0; i < std::max<size_t>(values.size(), 1); ++i) {
    if (std::isnormal(step) && std::abs((values[i] - values.front()) / step - double(i)) < 0.25) continue;
    return fail("its coordinates '", axis.name, "' are not evenly spaced. Resample it, as gdalwarp does.");
  }
  return dvec2(values.front() - step / 2, step);
}

OGRSpatialReference systemOf(const NetcdfFile& file, const NetcdfVariable& grid, const NetcdfVariable& axis) {
  OGRSpatialReference crs;
  const auto mapping = std::ranges::find(file.variables(), grid.attribute("grid_mapping"), &NetcdfVariable::name);
  const std::string unit = axis.attribute("units"), name = lowerCase(axis.name);
  if (mapping != file.variables().end()) {
    CPLStringList parameters;
    for (const auto& [key, value] : mapping->attributes) parameters.SetNameValue(key.c_str(), value.c_str());
    if (crs.importFromCF1(parameters.List(), unit.c_str()) != OGRERR_NONE) crs.Clear();
  }
  if (crs.IsEmpty() && (unit.starts_with("degree") || name.starts_with("lon") || name.starts_with("lat")))
    crs.importFromEPSG(4326);
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return crs;
}

}  // namespace

bool isNetcdf(std::string_view start) {
  return start.starts_with("\x89HDF") || (start.size() >= 4 && start.starts_with("CDF") && start[3] <= 5);
}

Result<Dataset> openNetcdf(const std::string& name) {
  FF_TRY(const std::shared_ptr<NetcdfFile> file, NetcdfFile::open(name));
  const auto axesOf = [&](const NetcdfVariable& grid) {
    return std::pair(coordinatesOf(*file, grid, 1), coordinatesOf(*file, grid, 2));
  };
  const auto grid = std::ranges::find_if(file->variables(), [&](const NetcdfVariable& variable) {
    return axesOf(variable).first && axesOf(variable).second;
  });
  if (grid == file->variables().end()) {
    return fail("it has no variable on a grid of coordinates. Convert it to GeoTIFF, as gdal_translate does.");
  }
  const auto [columns, rows] = axesOf(*grid);
  const dvec2 size(columns->shape[0], rows->shape[0]);
  FF_CHECK(checkGridSize(size));
  const OGRSpatialReference crs = systemOf(*file, *grid, *columns);
  const double unit = columns->attribute("units") == "km" ? 1000 / crs.GetLinearUnits() : 1;
  FF_TRY(dvec2 across, spanOf(*file, *columns));
  FF_TRY(dvec2 down, spanOf(*file, *rows));
  across *= unit;
  down *= unit;
  const auto transform = runsNorth(*columns) ? GDALGeoTransform(down.x, 0, down.y, across.x, across.y, 0)
                                             : GDALGeoTransform(across.x, across.y, 0, down.x, 0, down.y);
  const auto dataset = std::make_shared<NetcdfDataset>(size, transform, crs);
  for (const NetcdfVariable& variable : file->variables()) {
    if (axesOf(variable) == axesOf(*grid)) dataset->add(std::make_unique<NetcdfBand>(file, variable));
  }
  return Dataset(dataset);
}

}  // namespace farfield::import
