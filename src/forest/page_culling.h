#pragma once

#include "forest/forest.layout.h"
#include "gpu/frame.h"

namespace farfield::forest {

/// Culls the pages of trees on the GPU, in several rounds a frame, and runs kernels over the trees of those that are
/// left.
class PageCulling {
 public:
  explicit PageCulling(gpu::Device& device);

  void startFrame(gpu::Frame& frame, uint32_t pages);
  /// Starts a round, and returns the arguments of a draw with an instance for each page that it leaves.
  gpu::Buffer cull(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, const wgsl::CullRound& round);
  /// Runs the `visitTree` of a shader file over the last round's pages, with at most `groups` workgroups.
  void visitTrees(gpu::ComputePass& pass, const gpu::Scope& scope, std::string_view file, uint32_t groups = 128) const;

 private:
  gpu::Buffer counts_, visible_;
  uint32_t pages_ = 0, rounds_ = 0;
};

}  // namespace farfield::forest
