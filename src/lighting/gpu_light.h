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
  /// It holds for these commands.
  [[nodiscard]] gpu::Scope scope(gpu::Commands& commands) const;
  [[nodiscard]] bool hazy() const { return uniform_.aerosolExtinction.g > 0; }

 private:
  gpu::Device& device_;
  gpu::Sampler sampler_;
  gpu::Texture panoramas_;
  wgsl::LightUniform uniform_;
  bool plainSky_ = false;
  ToneMap toneMap_ = ToneMap::Film;
};

}  // namespace farfield::lighting
