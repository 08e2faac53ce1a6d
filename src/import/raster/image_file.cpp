#include "import/image_file.h"

#include <algorithm>

#include "import/raster/ktx2/ktx2.h"
#include "import/raster/resample.h"
#include "import/raster/texture_picture.h"

namespace farfield::import {
namespace {

Result<Picture> pictureInMemory(std::span<const uint8_t> file) {
  if (file.empty()) return fail("the file is empty.");
  if (isExr(file)) return exrPicture(file);
  if (file.size() > 2 && file[0] == '#' && file[1] == '?') return radiancePicture(file);
  return texturePicture(file);
}

Result<Raster<vec4>> pixelsOfKtx2(std::span<const uint8_t> file) {
  FF_TRY(const Image bytes, decodeKtx2(file));
  Raster<vec4> image(bytes.size);
  std::ranges::transform(bytes.pixels, image.pixels.begin(), [](Rgba pixel) { return vec4(pixel) / 255.0f; });
  return image;
}

}  // namespace

Status checkImageSize(dvec2 size) {
  if (size.x * size.y <= kMaxImagePixels) return {};
  return fail("the image has ", size.x, " x ", size.y, " pixels, and the limit is 8192 x 8192 in all. Scale it down.");
}

Result<Raster<vec4>> decodeImageFile(std::span<const uint8_t> file) {
  if (isKtx(file)) return pixelsOfKtx2(file);
  FF_TRY(Picture picture, pictureInMemory(file));
  FF_CHECK(checkImageSize(picture.size()));
  if (!hasRoomForImage(picture.size())) {
    for (Grid& color : picture.colors) color = averaged(color, ivec2(2));
    if (picture.alpha) picture.alpha = averaged(picture.alpha, ivec2(2));
  }
  const ivec2 size = picture.size();
  Raster<vec4> image{};
  image.size = size;
  // Band by band, so that a file that only claims to be large fails before it takes the memory.
  for (int first = 0; first < size.y; first += 1024) {
    const Window band = Window{{0, first}, {size.x, first + 1024}}.within({{0, 0}, size});
    for (size_t channel = 0; channel < 4; ++channel) {
      const Grid grid = channel == 3                      ? picture.alpha
                        : channel < picture.colors.size() ? picture.colors[channel]
                                                          : Grid();
      if (!grid) continue;
      FF_TRY(const Samples samples, grid.read(band));
      image.pixels.reserve(size_t(size.x) * size_t(size.y));
      image.pixels.resize(size_t(size.x) * size_t(band.end.y), vec4(1));
      vec4* pixel = &image.at(0, first);
      for (const float sample : samples.pixels) {
        const float value = std::isfinite(sample) ? sample / picture.white : 0;
        if (channel == 0) *pixel = vec4(vec3(value), 1);
        (*pixel++)[int(channel)] = value;
      }
    }
  }
  return image;
}

}  // namespace farfield::import
