#include "forest/occlusion.h"

namespace farfield::forest {

void Occlusion::build(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope) {
  uint32_t texels = 0;
  for (uint32_t i = 0; i < wgsl::kDepthLevels; ++i) {
    const uvec2 size = divideRoundingUp(frame.view.size, uvec2(wgsl::kDepthTexelPixels << (2 * i)));
    levels_.levels[i] = {size, texels, 0};
    texels += size.x * size.y;
  }
  if (depths_.size < texels * sizeof(float))
    depths_ = frame.commands.device().createBuffer("depth levels", texels * sizeof(float));
  scope.set("farthestDepths", depths_).set("farthestBits", depths_);
  reduce(frame, pass, scope, 0);
  rebuildCoarse(frame, pass, scope);
}

void Occlusion::rebuildCoarse(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope) {
  for (uint32_t level = 1; level < wgsl::kDepthLevels; ++level) reduce(frame, pass, scope, level);
}

void Occlusion::reduce(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, uint32_t level) {
  levels_.writing = level;
  scope.set("depthLevels", frame.commands.uniform(levels_));
  pass.dispatchPixels({"forest/occlusion.wgsl", level == 0 ? "reduceDepth" : "reduceLevel"}, scope,
                      uvec2(levels_.levels[level]));
}

}  // namespace farfield::forest
