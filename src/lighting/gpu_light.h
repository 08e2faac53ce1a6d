#pragma once

#include "gpu/frame.h"
#include "lighting/light.h"
#include "lighting/light.layout.h"

namespace farfield::lighting {

/// A Light on the GPU: all that shading.wgsl, tone.wgsl and air.wgsl need. It needs no site.
class GpuLight {
 public:
  GpuLight(gpu::Device& device, const Light& light);

  void set(const Light& light);
  /// Cheaper, where only the air has changed.
  void set(const Air& air);
  /// Call this in every frame.
  void publish(gpu::Frame& frame) const;

 private:
  gpu::Device& device_;
  gpu::Sampler sampler_;
  gpu::Texture panoramas_;
  wgsl::LightUniform uniform_;
  bool plainSky_ = false;
  ToneMap toneMap_ = ToneMap::Film;
};

}  // namespace farfield::lighting
