#include "import/raster/stored_raster.h"

#include "core/name_words.h"
#include "core/native/file.h"
#include "import/image_file.h"
#include "import/raster/picture.h"
#include "import/raster/raster_names.h"
#include "import/web/host.h"

namespace farfield::import {
namespace {

/// A file that lasts as long as the grids that read it. May be null.
using Lease = std::shared_ptr<void>;

Grid gridOf(const std::string& name, ivec2 size, const HostValue& band, const Lease& lease) {
  return {size, [name = name, band = band, lease = lease](const Window& window) -> Result<Samples> {
            const HostValue box{window.first.x, window.first.y, window.end.x, window.end.y};
            FF_CHECK(askHost("readRaster", {{"name", name}, {"band", band}, {"window", box}}));
            Samples samples;
            samples.size = window.size();
            samples.pixels = hostData<float>();
            return samples;
          }};
}

/// From the Band of web/src/import/raster.ts.
Band bandFrom(const HostValue& from) {
  using enum Band::Role;
  const std::map<std::string, Band::Role> roles{{"red", Red}, {"green", Green}, {"blue", Blue}, {"alpha", Alpha}};
  const std::string kind = from.at("kind");
  const int bits = from.at("bits");
  Band band{.type = kind == "float"                 ? SampleType::Float
                    : kind == "signed" || bits > 16 ? SampleType::OtherInteger
                    : bits > 8                      ? SampleType::Uint16
                                                    : SampleType::Uint8,
            .bits = bits - int(kind == "signed"),
            .description = from.value("description", ""),
            .unit = from.value("unit", ""),
            .scale = from.value("scale", 1.0),
            .offset = from.value("offset", 0.0)};
  if (const auto role = roles.find(from.value("role", "")); role != roles.end()) band.role = role->second;
  if (from.contains("positive")) band.positive = from["positive"].get<std::string>();
  // JSON has null for NaN and the infinities, which are voids anyway.
  if (from.contains("nodata") && from["nodata"].is_number()) band.nodata = from["nodata"].get<double>();
  for (const std::array<float, 4> entry : from.value("palette", HostValue::array())) {
    band.palette.emplace_back(entry[0], entry[1], entry[2], entry[3]);
  }
  return band;
}

/// Nothing if no decoder knows it.
Result<std::optional<StoredRaster>> askForRaster(const std::string& name, const Lease& lease) {
  FF_TRY(const HostValue found, askHost("openRaster", name));
  if (found.is_null()) return std::optional<StoredRaster>();
  const ivec2 size(found.at("width").get<int>(), found.at("height").get<int>());
  StoredRaster raster{
      .format = found.at("format"), .premultiplied = found.value("premultiplied", false), .files = found.at("files")};
  for (const HostValue& from : found.at("bands")) {
    Band band = bandFrom(from);
    band.values = gridOf(name, size, raster.bands.size(), lease);
    if (found.value("masked", false)) band.mask = gridOf(name, size, "mask", lease);
    raster.bands.push_back(std::move(band));
  }
  if (found.contains("transform")) {
    std::array<double, 6> t{};
    std::ranges::transform(found["transform"], t.begin(),
                           [](const HostValue& v) { return v.is_number() ? v.get<double>() : NAN; });
    raster.mapFromPixel = Affine({t[1], t[4]}, {t[2], t[5]}, {t[0], t[3]});
  }
  if (found.contains("crs")) {
    FF_TRY(raster.crs, crsOf(found["crs"]));
  }
  return std::optional(std::move(raster));
}

Error noExr() { return needsTheCommand("the browser does not read EXR files. Save it as PNG or TIFF."); }

}  // namespace

/// A pixel takes 16 bytes, and no texture is stored at over 2048 a side.
bool hasRoomForImage(ivec2 size) { return double(size.x) * size.y <= 4096 * 4096; }

Status checkRoomForGrid(dvec2 size) {
  // The site is held in memory, at about a byte for each sample, and so are a few hundred rows of the grid.
  constexpr double kMostSide = 32'769, kMostSamples = 16'385.0 * 16'385;
  if (size.x <= kMostSide && size.y <= kMostSide && size.x * size.y <= kMostSamples) return {};
  return needsTheCommand("the grid has ", size.x, " x ", size.y,
                         " samples, and the browser holds 32769 on a side, and 16385 x 16385 in all.");
}

Result<StoredRaster> openStoredRaster(const std::string& name) {
  std::error_code error;
  FF_TRY(auto raster, askForRaster(std::filesystem::absolute(name, error).string(), nullptr));
  if (raster) return *std::move(raster);
  if (isAmong("tif tiff hgt asc png", extensionOf(name))) return unknownRasterFormat(name);
  return needsTheCommand("the browser reads only GeoTIFF, HGT, ASC, PNG, JPEG, WebP and raw files.");
}

Result<StoredRaster> openStoredImage(std::span<const uint8_t> file) {
  static int images = 0;
  const std::string name = concat("/tmp/image", ++images);
  FF_CHECK(writeFile(name, file));
  const Lease lease(nullptr, [name = name](void*) { std::remove(name.c_str()); });
  FF_TRY(auto raster, askForRaster(name, lease));
  if (raster) return *std::move(raster);
  return needsTheCommand("this is no image that the browser reads. Save it as PNG or JPEG.");
}

Result<Picture> exrPicture(const std::filesystem::path& /*path*/) { return noExr(); }
Result<Picture> exrPicture(std::span<const uint8_t> /*file*/) { return noExr(); }

}  // namespace farfield::import
