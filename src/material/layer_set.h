#pragma once

#include "gpu/frame.h"
#include "material/map_arrays.h"

namespace farfield::material {

/// What layers need to know of the terrain that they lie on.
struct Land {
  vec2 heightRange{0};
  bool level = true;
  /// The distance from which a drape hides the layers' colours.
  float drapeDistance = 1;
};

/// From one to kMaxGroundLayers layers on the GPU. Each has its mean colour until its maps are stored.
class LayerSet {
 public:
  LayerSet(gpu::Device& device, std::span<const world::GroundLayer> layers, const Land& land = {});

  void store(gpu::Commands& commands, uint32_t layer, const StoredMaps& maps) { arrays_.store(commands, layer, maps); }
  /// Sets the resources and flags of this folder's WGSL.
  void publish(gpu::Frame& frame, const Settings& settings) const;

 private:
  std::vector<world::GroundLayer> layers_;
  Land land_;
  MapArrays arrays_;
  gpu::Texture noise_;
  gpu::Sampler noiseSampler_;
};

}  // namespace farfield::material
