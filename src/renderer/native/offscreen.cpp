#include "renderer/native/offscreen.h"

#include "stream/native/site_folder.h"

namespace farfield::renderer {

Result<std::unique_ptr<Offscreen>> Offscreen::open(gpu::Device& device, const std::filesystem::path& folder) {
  FF_TRY(const auto opened, stream::SiteFolder::open(folder));
  return std::make_unique<Offscreen>(device, folderSource(folder.string()), opened->manifest());
}

Offscreen::Offscreen(gpu::Device& device, const std::shared_ptr<Source>& source, world::Manifest manifest,
                     uint64_t cacheBytes)
    : site(source, std::move(manifest), cacheBytes),
      settings(site.manifest()),
      scene(device, site, settings),
      device_(device) {
  settings.describe(table);
}

Status Offscreen::set(std::string_view key, std::string_view value) {
  scene.disturb();
  FF_CHECK(table.set(key, value));
  if (key.starts_with("water")) site.setSeaLevel(settings.lighting.seaLevel());
  return {};
}

gpu::DrawCounts Offscreen::draw(FrameRequest request, uvec2 size) {
  if (target_.size != size) {
    target_ = device_.createTexture({.label = "picture", .size = size, .usage = WGPUTextureUsage_RenderAttachment});
  }
  request.output.color = target_;
  return scene.draw(request);
}

Status Offscreen::settle(const Camera& camera, uvec2 size, double seconds) {
  constexpr uint32_t kLargestTexture = 8192;
  if (size.x > kLargestTexture || size.y > kLargestTexture) {
    return fail("a picture can be at most ", kLargestTexture, " pixels wide and high");
  }
  constexpr int kMaxFrames = 500;
  for (int frame = 0; frame < kMaxFrames; ++frame) {
    draw({.camera = camera, .seconds = seconds, .immediate = true}, size);
    device_.wait();
    FF_CHECK(device_.status());
    if (const auto errors = site.takeErrors(); !errors.empty()) return errors.front();
    if (scene.settled()) return {};
  }
  return fail("the picture was still changing after ", kMaxFrames, " frames");
}

Result<Image> Offscreen::read() { return gpu::readRaster(device_, target_); }

Result<Image> Offscreen::render(const Camera& camera, uvec2 size) {
  FF_CHECK(settle(camera, size));
  return read();
}

}  // namespace farfield::renderer
