#include "import/raster/texture_picture.h"

#include <algorithm>
#include <cstring>

#include "import/image_file.h"

namespace farfield::import {
namespace {

/// From 0 to 1, or empty where the file has none.
using Alpha = Samples;

Result<Samples> wholeBand(const Grid& band, float unit) {
  FF_TRY(Samples samples, band.read(band.whole()));
  for (float& value : samples.pixels) value /= unit;
  return samples;
}

float bitsOf(uint32_t value, uint32_t mask) { return float(value & mask) / float(mask); }

/// GDAL reads only the colours of a BMP file. Those of 16 and 32 bits are never compressed.
Alpha alphaOfBmp(std::span<const uint8_t> file, ivec2 size) {
  const auto number = [&](size_t offset, size_t bytes) {
    uint32_t value = 0;
    if (offset + bytes <= file.size()) std::memcpy(&value, &file[offset], bytes);
    return value;
  };
  constexpr uint32_t kWithMasks = 3, kHeaderWithAlphaMask = 56;
  const size_t start = number(10, 4), bytes = number(28, 2) / 8;
  const bool fromTop = int32_t(number(22, 4)) < 0;
  uint32_t mask = bytes == 4 ? 0xFF000000 : 0;
  if (number(30, 4) == kWithMasks) mask = number(14, 4) >= kHeaderWithAlphaMask ? number(66, 4) : 0;
  if (mask == 0 || (bytes != 2 && bytes != 4)) return {};
  Alpha alpha(size);
  const size_t rowBytes = (bytes * size_t(size.x) + 3) / 4 * 4;
  for (int y = 0; y < size.y; ++y) {
    const size_t row = start + rowBytes * size_t(fromTop ? y : size.y - 1 - y);
    for (int x = 0; x < size.x; ++x) alpha.at(x, y) = bitsOf(number(row + bytes * size_t(x), bytes), mask);
  }
  return alpha;
}

/// GDAL gives all the bits of a TGA file only under a header that says so: 8 bits of alpha, or 16 bits of grey.
Result<Alpha> alphaOfTga(std::span<const uint8_t> file, Picture& picture) {
  constexpr size_t kType = 2, kDepth = 16, kDescriptor = 17;
  constexpr int kMapped = 1, kGrey = 3;
  const int type = file[kType] % 8, depth = file[kDepth], alphaBits = file[kDescriptor] % 16;
  if (type == kMapped || (depth != 32 && (depth != 16 || alphaBits == 0))) return Alpha();
  Bytes retyped(file.begin(), file.end());
  retyped[kDescriptor] = uint8_t(retyped[kDescriptor] - alphaBits + 8);
  if (depth == 16) retyped[kType] |= kGrey;
  FF_TRY(const StoredRaster raster, openStoredImage(retyped));
  if (depth == 32) return raster.bands.size() == 4 ? wholeBand(raster.bands[3].values, 255) : Alpha();

  FF_TRY(Alpha alpha, wholeBand(raster.bands[0].values, 1));
  if (type == kGrey) {
    Samples grey = alpha;
    for (float& value : grey.pixels) value = bitsOf(uint32_t(value), 0xFF) * picture.white;
    picture.colors = {gridInMemory(std::move(grey))};
  }
  for (float& value : alpha.pixels) value = bitsOf(uint32_t(value), type == kGrey ? 0xFF00 : 0x8000);
  return alpha;
}

/// The band after the colours, whatever it is called; or a colour that stands for clear, or a TIFF file's mask.
Result<Alpha> alphaOfBands(const StoredRaster& raster, float white) {
  const size_t afterColors = raster.bands.size() >= 3 ? 3 : 1;
  if (raster.bands.size() > afterColors) return wholeBand(raster.bands[afterColors].values, white);
  const Band& first = raster.bands[0];
  if (first.mask) return wholeBand(first.mask, 255);
  if (raster.format != "PNG" || !first.nodata) return Alpha();
  return wholeBand(eachValue(first.values, [clear = *first.nodata](float value) { return float(value != clear); }), 1);
}

void undoPremultiplication(Picture& picture) {
  for (Grid& color : picture.colors) {
    color = combined(std::array{color, picture.alpha, picture.alpha},
                     [white = picture.white](vec3 v) { return v.y > 0 ? std::min(v.x / v.y, 1.0f) * white : v.x; });
  }
}

}  // namespace

Result<Picture> texturePicture(std::span<const uint8_t> file) {
  FF_TRY(const StoredRaster raster, openStoredImage(file));
  FF_TRY(Picture picture, pictureOf(raster, Palette::Expand, Nodata::Keep));
  FF_CHECK(checkImageSize(picture.size()));
  if (!picture.alpha) {
    const std::string_view format = raster.format;
    FF_TRY(Alpha alpha, format == "BMP"   ? alphaOfBmp(file, picture.size())
                        : format == "TGA" ? alphaOfTga(file, picture)
                                          : alphaOfBands(raster, picture.white));
    // A channel of nothing but zeros is padding.
    if (std::ranges::any_of(alpha.pixels, [](float value) { return value > 0; })) {
      for (float& value : alpha.pixels) value *= picture.white;
      picture.alpha = gridInMemory(std::move(alpha));
    }
  }
  if (picture.alpha && raster.premultiplied) undoPremultiplication(picture);
  return picture;
}

}  // namespace farfield::import
