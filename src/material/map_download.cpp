#include "material/map_download.h"

namespace farfield::material {

MapDownload::MapDownload(gpu::Device& device, stream::Site& site, const world::GroundMapFiles& files, float priority)
    : device_(device) {
  const auto loadImage = [&](const world::FileRef& file, uvec2 size, gpu::Texture& into) {
    return site.loadImage(device, file, priority, [size, &into](gpu::Texture texture) -> Status {
      if (texture.size != size) return fail("it is not of the size that the site states");
      into = std::move(texture);
      return {};
    });
  };
  const auto openRelief = [this, side = files.size](const Bytes& bytes) -> Status {
    FF_TRY(auto relief, world::ReliefFile::open(bytes, side));
    FF_CHECK(relief.decodeStrip(0));
    relief_ = std::move(relief);
    return {};
  };
  requests_ = {loadImage(files.color, uvec2(files.size), maps_.color),
               loadImage(files.finish, world::finishSize(files.size), maps_.finish),
               site.load(files.relief, priority, openRelief)};
}

Result<bool> MapDownload::decodeStrip() {
  if (!maps_.relief) maps_.relief = createReliefTexture(device_, int(maps_.color.size.x));
  FF_TRY(const auto strip, relief_->decodeStrip(nextStrip_));
  device_.write(maps_.relief, strip.pixels, {.origin = uvec2(0, nextStrip_ * strip.size.y), .size = strip.size});
  return ++nextStrip_ == relief_->strips();
}

}  // namespace farfield::material
