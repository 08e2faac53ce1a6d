#include "import/raster/raster_file.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "core/hash.h"
#include "import/letter_case.h"
#include "import/packed_files.h"
#include "import/raster/bands.h"

namespace farfield::import {
namespace {

std::optional<double> heightUnitOf(const StoredRaster& raster, const Band& band) {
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
  const auto named = units.find(lowerCase(band.unit));
  if (named != units.end()) return named->second;
  return raster.crs ? raster.crs->heightUnit : std::nullopt;
}

void setSystem(Placement& placement, const Crs& crs) {
  placement.metresPerUnit = crs.metresPerUnit;
  if (crs.text.empty()) return;
  placement.crs = crs.text;
  placement.crsName = crs.name;
}

Result<std::optional<Placement>> placementOf(const StoredRaster& raster) {
  if (!raster.mapFromPixel || *raster.mapFromPixel == Affine(1)) return std::optional<Placement>();
  Placement placement{*raster.mapFromPixel};
  Affine& affine = placement.mapFromSample;
  affine[2] = affine * dvec3(0.5, 0.5, 1);
  const dvec2 last = affine * dvec3(raster.bands[0].values.size - 1, 1);
  if (!std::isnormal(glm::determinant(glm::dmat2(affine))) || !(glm::length(last) < 1e10)) {
    return fail("its georeference is damaged: the cells have no size or no place.");
  }
  if (raster.crs) setSystem(placement, *raster.crs);
  return std::optional(placement);
}

}  // namespace

double Placement::cellSize() const {
  return std::sqrt(std::abs(glm::determinant(glm::dmat2(mapFromSample)))) *
         (metresPerUnit > 0 ? metresPerUnit : glm::radians(kEarthRadius));
}

bool Placement::fitsDegrees(ivec2 size) const {
  const dvec2 reach = glm::max(glm::abs(mapFromSample[2]), glm::abs(mapFromSample * dvec3(size - 1, 1)));
  return crs.empty() && metresPerUnit == 1 && cellSize() < 0.99 && reach.x <= 360.01 && reach.y <= 90.01;
}

Status Placement::assignCrs(const std::string& text) {
  FF_TRY(const Crs system, crsOf(text));
  setSystem(*this, system);
  return {};
}

Result<RasterFile> openRasterFile(const std::string& name, const RasterRequest& request, const Progress& progress) {
  RasterFile file;
  if (const std::string start = startOfFile(name, 4); isExr(Bytes(start.begin(), start.end()))) {
    FF_TRY(file.picture, exrPicture(std::filesystem::path(name)));
    if (!request.band.empty()) return fail("an EXR file has no bands to choose from. Leave out `band`.");
    file.files = {name};
    return file;
  }
  FF_TRY(const StoredRaster raster, openStoredRaster(name));
  FF_TRY(file.placement, placementOf(raster));
  BandChoice bands = request.heights ? heightBands(raster) : BandChoice{colorBands(raster)};
  if (!request.band.empty()) {
    FF_TRY(bands, bandNamed(raster, request.band));
  }
  if (!bands.assumption.empty()) progress.assume(bands.assumption, {"terrain.band"});
  Palette palette = request.palette;
  if (palette == Palette::KeepIndicesOfMaps) palette = file.placement ? Palette::KeepIndices : Palette::Expand;
  FF_TRY(file.picture, pictureOf(raster, palette, Nodata::AsNan, bands.numbers));
  const Band& band = bandOf(raster, bands.numbers.front());
  file.scale = band.scale;
  file.offset = band.offset;
  file.heightUnit = heightUnitOf(raster, band);
  file.downwards = band.positive ? lowerCase(*band.positive) == "down" : raster.crs && raster.crs->pointsDown;
  file.inPercent = band.unit == "%" || lowerCase(band.unit).starts_with("percent");
  file.hasPalette = !band.palette.empty();
  file.files = raster.files;
  return file;
}

Result<uint64_t> hashFiles(std::span<const std::string> files, uint64_t seed) {
  Bytes chunk(1 << 20);
  std::set<std::filesystem::path> seen;
  for (const std::string& name : files) {
    const std::filesystem::path path = fileBehind(name);
    if (std::error_code error; !std::filesystem::is_regular_file(path, error) || !seen.insert(path).second) continue;
    const std::string own = path.filename().string();
    seed = hashBytes(Bytes(own.begin(), own.end()), seed);
    std::ifstream file(path, std::ios::binary);
    while (file.read(reinterpret_cast<char*>(chunk.data()), std::streamsize(chunk.size())).gcount() > 0) {
      seed = hashBytes({chunk.data(), size_t(file.gcount())}, seed);
    }
    if (!file.eof()) return fail("cannot read ", path.string(), " to its end.");
  }
  return seed;
}

}  // namespace farfield::import
