#include "forest/page_culling.h"

#include "forest/pool.layout.h"

namespace farfield::forest {

PageCulling::PageCulling(gpu::Device& device)
    : dispatches_(device.createBuffer("page dispatches", kMaxRounds * kRoundStride,
                                      WGPUBufferUsage_Indirect | WGPUBufferUsage_Storage)),
      visible_(device.createBuffer("visible pages", wgsl::kMaxPages * sizeof(uint32_t))) {}

void PageCulling::startFrame(gpu::Frame& frame, uint32_t pages) {
  pages_ = pages;
  rounds_ = 0;
  frame.commands.clear(dispatches_);
  frame.scope.set("visiblePages", visible_);
}

uint32_t PageCulling::cull(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, const wgsl::CullRound& round) {
  assert(rounds_ < kMaxRounds);
  scope.set("cullRound", frame.commands.uniform(round))
      .set("pageDispatch", dispatches_.slice(rounds_ * kRoundStride, kRoundStride));
  // Even with no pages, so that every shader is compiled by the first frame.
  pass.dispatch({"forest/visibility.wgsl", "cullPages"}, scope, pages_ / 64 + 1);
  return rounds_++;
}

void PageCulling::forEachTree(gpu::ComputePass& pass, const gpu::Scope& scope, const gpu::Kernel& kernel) const {
  pass.dispatchIndirect(kernel, scope, dispatches_, (rounds_ - 1) * kRoundStride);
}

}  // namespace farfield::forest
