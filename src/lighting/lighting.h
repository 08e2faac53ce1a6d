#pragma once

#include "lighting/gpu_light.h"
#include "stream/site.h"

namespace farfield::lighting {

/// One shadow map to fill. Its projection is orthographic, of positions relative to the eye, with depth reversed.
struct ShadowView {
  mat4 clipFromWorld{1};
  vec3 toSun{0, 1, 0};
  float metresPerTexel = 1;
  gpu::Texture depth;
};

/// The sun, the sky and the air, and what shading.wgsl needs of them.
class Lighting {
 public:
  Lighting(gpu::Device& device, stream::Site& site, const Settings& settings);

  void update(gpu::Frame& frame);
  /// The maps that trees must be drawn into in this frame; at most four.
  [[nodiscard]] std::span<const ShadowView> shadowViews() const;
  [[nodiscard]] vec3 toSun() const;
  [[nodiscard]] bool shadows() const;
  /// Nothing is still being worked out over several frames.
  [[nodiscard]] bool settled() const;
  /// The picture changes with time alone, as water does.
  [[nodiscard]] bool animated() const;

 private:
  const Settings& settings_;
  Light light_;
  GpuLight gpuLight_;
};

}  // namespace farfield::lighting
