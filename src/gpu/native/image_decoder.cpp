#include "gpu/image_decoder.h"

#include "core/native/webp.h"

namespace farfield::gpu {

void decodeImage(Device& device, std::span<const uint8_t> file, const std::weak_ptr<void>& /*owner*/,
                 const std::function<void(Result<Texture>)>& done) {
  const auto image = decodeWebp(file);
  if (!image) return done(image.error());
  const Texture texture = device.createTexture({.label = "decoded image", .size = uvec2(image->size)});
  device.write(texture, image->pixels);
  done(texture);
}

}  // namespace farfield::gpu
