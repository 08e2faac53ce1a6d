#pragma once

#include "gpu/frame.h"
#include "material/settings.h"
#include "stream/site.h"

namespace farfield::material {

/// The maps of the ground's layers on the GPU, and what ground_material.wgsl needs of them.
class GroundMaterials {
 public:
  GroundMaterials(gpu::Device& device, stream::Site& site, const Settings& settings);

  void update(gpu::Frame& frame);
};

}  // namespace farfield::material
