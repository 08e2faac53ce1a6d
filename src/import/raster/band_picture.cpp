#include <cfloat>

#include "import/raster/bands.h"
#include "import/raster/picture.h"

namespace farfield::import {
namespace {

Grid withDeclaredVoids(const Band& band, bool isColor) {
  if (band.mask) return voidWhereZero(band.values, band.mask);
  // One channel of a colour that happens to have the nodata value is no void.
  if (isColor && band.type == SampleType::Uint8) return band.values;
  if (!band.nodata || !(std::abs(*band.nodata) <= FLT_MAX)) return band.values;
  return eachValue(band.values, [nodata = float(*band.nodata)](float value) { return value == nodata ? NAN : value; });
}

/// An 8-bit colour is a void where all its channels have the nodata value, as in the collar of a warped photograph.
Grid alphaFromNodata(const StoredRaster& raster, std::span<const int> colors, const Picture& picture) {
  vec3 nodata{0};
  for (int i = 0; i < 3; ++i) {
    const std::optional<double> declared = bandOf(raster, colors[size_t(i)]).nodata;
    if (!declared) return {};
    nodata[i] = float(*declared);
  }
  return combined(picture.colors,
                  [nodata, opaque = picture.white](vec3 color) { return color == nodata ? 0 : opaque; });
}

void expandPalette(Picture& picture, const std::vector<vec4>& palette) {
  const Grid indices = picture.colors.front();
  const auto channel = [&](int part) {
    return eachValue(indices, [palette, part](float value) {
      if (std::isnan(value)) return value;
      return value >= 0 && value < float(palette.size()) ? palette[size_t(value)][part] : 0;
    });
  };
  picture = {{channel(0), channel(1), channel(2)}, picture.alpha ? picture.alpha : channel(3), SampleType::Uint8, 255};
}

}  // namespace

Result<Picture> pictureOf(const StoredRaster& raster, Palette palette, Nodata nodata, std::vector<int> colors) {
  if (colors.empty()) colors = colorBands(raster);
  const Band& first = bandOf(raster, colors.front());
  Picture picture{.type = first.type, .white = first.type == SampleType::Float ? 1 : float(std::exp2(first.bits) - 1)};
  for (const int number : colors) {
    const Band& band = bandOf(raster, number);
    if (band.values.size != first.values.size) return fail("its bands differ in size.");
    picture.colors.push_back(nodata == Nodata::AsNan ? withDeclaredVoids(band, colors.size() == 3) : band.values);
  }
  for (const Band& band : raster.bands) {
    if (&band != &first && band.role == Band::Role::Alpha) picture.alpha = band.values;
  }
  if (!picture.alpha && colors.size() == 3 && picture.type == SampleType::Uint8 && nodata == Nodata::AsNan) {
    picture.alpha = alphaFromNodata(raster, colors, picture);
  }
  if (palette == Palette::Expand && raster.bands.size() <= 2 && !first.palette.empty())
    expandPalette(picture, first.palette);
  return picture;
}

}  // namespace farfield::import
