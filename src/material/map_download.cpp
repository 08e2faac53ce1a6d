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
    FF_TRY(relief_, world::ReliefFile::open(bytes, side));
    maps_.relief = createReliefTexture(device_, side);
    return {};
  };
  requests_ = {
      loadImage(files.color, uvec2(files.size), maps_.color),
      loadImage(files.finish, world::finishSize(files.size), maps_.finish),
      site.load(files.relief, priority, openRelief, [this](float& workLeft) { return decodeStrip(workLeft); })};
}

Result<bool> MapDownload::decodeStrip(float& workLeft) {
  FF_TRY(const auto strip, relief_->decodeStrip(nextStrip_));
  device_.write(maps_.relief, strip.pixels, {.origin = uvec2(0, nextStrip_ * strip.size.y), .size = strip.size});
  workLeft -= float(strip.pixels.size() * world::ReliefTexel::length()) / stream::kSamplesPerFrame;
  if (++nextStrip_ == relief_->strips()) relief_.reset();
  return !relief_;
}

}  // namespace farfield::material
