#include "forest/occlusion.h"

#include "forest/occlusion.layout.h"

namespace farfield::forest {

void Occlusion::build(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope) {
  wgsl::DepthLevels levels;
  uint32_t texels = 0;
  for (uint32_t i = 0; i < wgsl::kDepthLevels; ++i) {
    const uvec2 size = divideRoundingUp(frame.view.size, uvec2(wgsl::kDepthTexelPixels << (2 * i)));
    levels.levels[i] = {size, texels, 0};
    texels += size.x * size.y;
  }
  if (depths_.size < texels * sizeof(float))
    depths_ = frame.commands.device().createBuffer("depth levels", texels * sizeof(float));
  scope.set("farthestDepths", depths_).define("OCCLUSION");
  for (; levels.writing < wgsl::kDepthLevels; ++levels.writing) {
    scope.set("depthLevels", frame.commands.uniform(levels));
    pass.dispatchPixels({"forest/occlusion.wgsl", levels.writing == 0 ? "reduceDepth" : "reduceLevel"}, scope,
                        uvec2(levels.levels[levels.writing]));
  }
}

}  // namespace farfield::forest
