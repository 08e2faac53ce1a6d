#pragma once

#include <filesystem>

#include "gpu/native/headless.h"
#include "renderer/scene.h"

namespace farfield::renderer {

/// A site drawn natively with no window.
class Offscreen {
 public:
  static Result<std::unique_ptr<Offscreen>> open(gpu::Device& device, const std::filesystem::path& folder);
  Offscreen(gpu::Device& device, const std::shared_ptr<Source>& source, world::Manifest manifest,
            uint64_t cacheBytes = stream::Site::kDefaultCacheBytes);

  Status set(std::string_view key, std::string_view value);

  /// Draws one frame, as a viewer would. The colour of the request's output is filled in.
  gpu::DrawCounts draw(FrameRequest request, uvec2 size);
  /// Draws until the picture is final. Fails on a damaged site or a GPU error.
  Status settle(const Camera& camera, uvec2 size, double seconds = 0);
  /// The last frame, in sRGB.
  Result<Image> read();
  /// Settles, then reads.
  Result<Image> render(const Camera& camera, uvec2 size);

  stream::Site site;
  Settings settings;
  SettingsTable table;
  Scene scene;

 private:
  gpu::Device& device_;
  gpu::Texture target_;
};

}  // namespace farfield::renderer
