#include "core/native/webp.h"

#include "import/web/host.h"

namespace farfield {

Result<Bytes> encodeWebp(const Image& image, std::optional<float> quality) {
  const import::HostValue request{{"width", image.size.x}, {"height", image.size.y}, {"quality", quality.value_or(-1)}};
  FF_CHECK(import::askHost("encodeWebp", request, std::as_bytes(std::span(image.pixels))));
  return import::hostData<uint8_t>();
}

Result<Image> decodeWebp(std::span<const uint8_t> bytes) {
  FF_TRY(const import::HostValue size, import::askHost("decodeWebp", {}, std::as_bytes(bytes)));
  Image image;
  image.size = {size.at(0).get<int>(), size.at(1).get<int>()};
  image.pixels = import::hostData<Rgba>();
  return image;
}

}  // namespace farfield
