#pragma once

#include "forest/page_culling.h"

namespace farfield::forest {

/// The layer of layer.wgsl, and the passes that fill it with cards, crowns and the canopy.
class TreeLayer {
 public:
  explicit TreeLayer(gpu::Device& device) : device_(device) {}

  void startFrame(gpu::Frame& frame);
  /// Writes every pixel. The scope must hold the depth levels, and the sorted trees.
  void addCards(gpu::Frame& frame, gpu::ComputePass& pass, const gpu::Scope& scope) const;
  void addCrowns(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, PageCulling& pages) const;
  /// `alone` tells that no cards were added.
  static void addCanopy(gpu::Frame& frame, const gpu::Scope& scope, bool alone);

 private:
  void resize(uvec2 size);

  gpu::Device& device_;
  gpu::Texture layer_, grain_;
  gpu::Sampler sampler_, grainSampler_;
  gpu::Buffer cardTiles_, cardOutlines_, cardBits_, cardLists_, opticalDepths_, keys_;
  bool holdsWoods_ = false;
};

}  // namespace farfield::forest
