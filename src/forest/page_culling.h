#pragma once

#include "forest/forest.layout.h"
#include "gpu/frame.h"

namespace farfield::forest {

/// Culls the pages of trees on the GPU, in several rounds a frame, and runs kernels over the trees of those that are
/// left.
class PageCulling {
 public:
  static constexpr uint32_t kMaxRounds = 8;
  /// Arguments that each round has its own of lie this many bytes apart, so that they can be bound.
  static constexpr uint64_t kRoundStride = 256;

  explicit PageCulling(gpu::Device& device);

  void startFrame(gpu::Frame& frame, uint32_t pages);
  /// Starts a round and returns its number in the frame.
  uint32_t cull(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, const wgsl::CullRound& round);
  /// Runs the `visitTree` of a shader file over the last round's pages, with at most `groups` workgroups.
  void visitTrees(gpu::ComputePass& pass, const gpu::Scope& scope, std::string_view file, uint32_t groups = 128) const;

 private:
  gpu::Buffer counts_, visible_;
  uint32_t pages_ = 0, rounds_ = 0;
};

}  // namespace farfield::forest
