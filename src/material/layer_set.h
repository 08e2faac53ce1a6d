#pragma once

#include "gpu/frame.h"
#include "material/map_arrays.h"

namespace farfield::material {

/// What layers need to know of the terrain that they lie on.
struct Land {
  vec2 heightRange{0};
  /// The distance from which a drape hides the layers' colours.
  float drapeDistance = 1;
  /// Far below any ground if there is none.
  float seaLevel = -1e30f;
  /// See Manifest::shoreLayers.
  ivec2 shoreLayers{-1};
};

/// From one to kMaxGroundLayers layers on the GPU. Each has its mean colour until its maps are stored.
class LayerSet {
 public:
  LayerSet(gpu::Device& device, std::span<const world::GroundLayer> layers, const Land& land = {});

  /// The side of the maps whose texels span no more than a view's `pixelError`.
  [[nodiscard]] int mapSideFor(const View& view) const;
  /// Maps are kept at up to the largest side that was given here. Returns whether that has grown, in which case they
  /// must be stored again to gain by it.
  bool makeRoom(gpu::Commands& commands, int side) { return arrays_.makeRoom(commands, side); }
  void store(gpu::Commands& commands, uint32_t layer, const StoredMaps& maps) { arrays_.store(commands, layer, maps); }
  /// Of the same layers, whose rules may have changed, as may the sea.
  void takeRules(std::span<const world::GroundLayer> layers, const Land& land);
  /// What this folder's WGSL needs of the layers.
  [[nodiscard]] gpu::Scope scope(gpu::Frame& frame, const Settings& settings) const;
  /// There is more than one layer's mean to the ground.
  [[nodiscard]] bool varied() const { return bool(noise_); }
  /// Some layer is laid in patches, or meets another.
  [[nodiscard]] bool blends() const { return shuffled() || layers_.size() > 1; }
  /// How far along a view's axis relief is traced, and heights decide between layers.
  [[nodiscard]] float nearReach(const View& view, const Settings& settings) const;

 private:
  [[nodiscard]] bool shuffled() const;

  std::vector<world::GroundLayer> layers_;
  Land land_;
  MapArrays arrays_;
  gpu::Texture noise_;
  gpu::Sampler noiseSampler_;
};

}  // namespace farfield::material
