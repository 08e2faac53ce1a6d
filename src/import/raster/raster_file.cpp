#include "import/raster/raster_file.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include <gdal_priv.h>

#include "core/hash.h"
#include "import/raster/crs.h"

namespace farfield::import {
namespace {

std::optional<double> heightUnitOf(GDALDataset& dataset) {
  constexpr double kFoot = 0.3048, kSurveyFoot = 1200.0 / 3937;
  const std::map<std::string, double> units{{"m", 1},
                                            {"metre", 1},
                                            {"meter", 1},
                                            {"metres", 1},
                                            {"meters", 1},
                                            {"dm", 0.1},
                                            {"cm", 0.01},
                                            {"mm", 0.001},
                                            {"km", 1000},
                                            {"centimetre", 0.01},
                                            {"ft", kFoot},
                                            {"foot", kFoot},
                                            {"feet", kFoot},
                                            {"ftus", kSurveyFoot},
                                            {"us-ft", kSurveyFoot},
                                            {"foot_us", kSurveyFoot},
                                            {"us survey foot", kSurveyFoot},
                                            {"us survey feet", kSurveyFoot}};
  const auto named = units.find(CPLString(dataset.GetRasterBand(1)->GetUnitType()).tolower());
  if (named != units.end()) return named->second;
  const OGRSpatialReference* crs = dataset.GetSpatialRef();
  if (crs && crs->IsVertical()) return crs->GetTargetLinearUnits("VERT_CS");
  return std::nullopt;
}

Result<std::optional<Placement>> placementOf(GDALDataset& dataset) {
  GDALGeoTransform t;
  if (dataset.GetGeoTransform(t) != CE_None || t == GDALGeoTransform()) return std::optional<Placement>();
  Placement placement{{{t[1], t[4]}, {t[2], t[5]}, {t[0], t[3]}}};
  Affine& affine = placement.mapFromSample;
  affine[2] = affine * dvec3(0.5, 0.5, 1);
  const dvec2 last = affine * dvec3(dataset.GetRasterXSize() - 1, dataset.GetRasterYSize() - 1, 1);
  if (!std::isnormal(t[1] * t[5] - t[2] * t[4]) || !(glm::length(last) < 1e10)) {
    return fail("its georeference is damaged: the cells have no size or no place.");
  }
  const OGRSpatialReference* crs = dataset.GetSpatialRef();
  const dvec2 reach = glm::max(glm::abs(affine[2]), glm::abs(last));
  if (crs && (crs->IsGeographic() || crs->IsProjected())) {
    placement.crs = textOf(*crs);
    placement.crsName = nameOf(*crs);
    placement.metresPerUnit = crs->IsGeographic() ? 0 : crs->GetLinearUnits();
  } else if (!crs && glm::length(affine[0]) < 0.0099 && reach.x <= 360 && reach.y <= 90) {
    placement = {affine, kLonLat, "no named system (assumed: WGS 84 degrees)", 0};
  } else if (crs) {
    placement.metresPerUnit = crs->GetLinearUnits();
  }
  return std::optional(placement);
}

}  // namespace

Result<RasterFile> openRasterFile(const std::string& name, Palette palette) {
  RasterFile file;
  if (const std::string start = startOfFile(name, 4); isExr(Bytes(start.begin(), start.end()))) {
    FF_TRY(file.picture, exrPicture(std::filesystem::path(name)));
    file.files = {name};
    return file;
  }
  FF_TRY(const Dataset dataset, openRaster(name));
  FF_TRY(file.placement, placementOf(*dataset));
  if (palette == Palette::KeepIndicesOfMaps) palette = file.placement ? Palette::KeepIndices : Palette::Expand;
  FF_TRY(file.picture, gdalPicture(dataset, palette, Nodata::AsNan));
  file.scale = dataset->GetRasterBand(1)->GetScale();
  file.offset = dataset->GetRasterBand(1)->GetOffset();
  file.heightUnit = heightUnitOf(*dataset);
  file.files = CPLStringList(dataset->GetFileList()).operator std::vector<std::string>();
  if (std::ranges::count(file.files, name) == 0) file.files.push_back(name);
  return file;
}

Result<uint64_t> hashFiles(std::span<const std::string> files, uint64_t seed) {
  Bytes chunk(1 << 20);
  std::set<std::filesystem::path> seen;
  for (const std::string& name : files) {
    const std::filesystem::path path = fileBehind(name);
    if (std::error_code error; !std::filesystem::is_regular_file(path, error) || !seen.insert(path).second) continue;
    std::ifstream file(path, std::ios::binary);
    while (file.read(reinterpret_cast<char*>(chunk.data()), std::streamsize(chunk.size())).gcount() > 0) {
      seed = hashBytes({chunk.data(), size_t(file.gcount())}, seed);
    }
    if (!file.eof()) return fail("cannot read ", path.string(), " to its end.");
  }
  return seed;
}

}  // namespace farfield::import
