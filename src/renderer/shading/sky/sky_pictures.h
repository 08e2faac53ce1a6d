#pragma once

#include "lighting/lighting.h"
#include "renderer/picture/history.h"
#include "renderer/shading/shading.layout.h"

namespace farfield::renderer {

/// The haze, the sky and the clouds, which are costly and soft, and so are drawn into small pictures.
class SkyPictures {
 public:
  /// Makes room for them, and gives the part of the uniform that tells where they are.
  wgsl::ShadingUniform arrange(gpu::Device& device, const View& view, const lighting::Illumination& light);
  /// Draws them, and adds them to the scope. `past` tells how to find the last frame's clouds, and whether to.
  void draw(gpu::Frame& frame, const lighting::Illumination& light, const History::Plan& past, gpu::Scope& scope);

 private:
  /// An array of pictures, with a view of each.
  struct Stack {
    gpu::Texture whole;
    std::vector<gpu::Texture> layers;

    void ensure(gpu::Device& device, uvec2 size, uint32_t count);
  };

  /// See shading.layout.wgsl for their layers.
  Stack haze_, sky_, marched_;
  size_t cloudLayer_ = 1;
};

}  // namespace farfield::renderer
