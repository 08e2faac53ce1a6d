#pragma once

#include "forest/occlusion.layout.h"
#include "gpu/frame.h"

namespace farfield::forest {

/// The depth levels of occlusion.wgsl.
class Occlusion {
 public:
  /// Reduces the scope's `drawnDepth`, and sets the levels' bindings there.
  void build(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope);
  /// Brings the coarser levels up to date with a first level that has changed.
  void rebuildCoarse(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope);

 private:
  void reduce(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, uint32_t level);

  wgsl::DepthLevels levels_;
  gpu::Buffer depths_;
};

}  // namespace farfield::forest
