#pragma once

#include "gpu/frame.h"
#include "material/settings.h"
#include "stream/site.h"

namespace farfield::material {

/// The maps of the ground's layers on the GPU, and what ground_material.wgsl needs of them.
class GroundMaterials {
 public:
  GroundMaterials(gpu::Device& device, stream::Site& site, const Settings& settings);
  ~GroundMaterials();

  void update(gpu::Frame& frame);
  /// No map that has arrived is still being unpacked.
  [[nodiscard]] bool settled() const;

 private:
  struct Layers;

  gpu::Device& device_;
  stream::Site& site_;
  const Settings& settings_;
  /// Null while the ground is plain, which then fetches nothing.
  std::unique_ptr<Layers> layers_;
};

}  // namespace farfield::material
