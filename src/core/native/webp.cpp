#include "core/native/webp.h"

#include <webp/decode.h>
#include <webp/encode.h>

namespace farfield {

Result<Bytes> encodeWebp(const Image& image, std::optional<float> quality) {
  WebPConfig config;
  WebPPicture picture;
  if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) return fail("libwebp does not match its header");
  config.lossless = quality ? 0 : 1;
  config.quality = quality.value_or(10);  // When lossless, the effort.
  config.method = quality ? 2 : 1;
  config.exact = 1;

  Bytes bytes;
  picture.width = image.size.x;
  picture.height = image.size.y;
  picture.use_argb = 1;
  picture.custom_ptr = &bytes;
  picture.writer = [](const uint8_t* data, size_t size, const WebPPicture* from) {
    auto& to = *static_cast<Bytes*>(from->custom_ptr);
    to.insert(to.end(), data, data + size);
    return 1;
  };
  const auto* rgba = reinterpret_cast<const uint8_t*>(image.pixels.data());
  const bool encoded = WebPPictureImportRGBA(&picture, rgba, 4 * image.size.x) && WebPEncode(&config, &picture);
  WebPPictureFree(&picture);
  if (!encoded) return fail("cannot encode an image of ", image.size.x, " x ", image.size.y, " pixels as WebP");
  return bytes;
}

Result<Image> decodeWebp(std::span<const uint8_t> bytes) {
  ivec2 size{0};
  if (!WebPGetInfo(bytes.data(), bytes.size(), &size.x, &size.y)) return fail("this is not a WebP image");
  Image image(size);
  auto* rgba = reinterpret_cast<uint8_t*>(image.pixels.data());
  if (!WebPDecodeRGBAInto(bytes.data(), bytes.size(), rgba, 4 * image.pixels.size(), 4 * size.x)) {
    return fail("the WebP image is damaged");
  }
  return image;
}

}  // namespace farfield
