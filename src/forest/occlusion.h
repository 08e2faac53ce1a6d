#pragma once

#include "gpu/frame.h"

namespace farfield::forest {

/// The depth levels of occlusion.wgsl.
class Occlusion {
 public:
  /// Reduces the scope's `drawnDepth`, and sets OCCLUSION and its bindings there.
  void build(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope);

 private:
  gpu::Buffer depths_;
};

}  // namespace farfield::forest
