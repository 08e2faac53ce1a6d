#include "forest/page_culling.h"

#include "forest/pool.layout.h"

namespace farfield::forest {

PageCulling::PageCulling(gpu::Device& device)
    : counts_(device.createBuffer("visible page counts", kMaxRounds * kRoundStride,
                                  WGPUBufferUsage_Uniform | WGPUBufferUsage_Storage)),
      visible_(device.createBuffer("visible pages", wgsl::kMaxPages * sizeof(uint32_t))) {}

void PageCulling::startFrame(gpu::Frame& frame, uint32_t pages) {
  pages_ = pages;
  rounds_ = 0;
  frame.commands.clear(counts_);
  frame.scope.set("visiblePages", visible_);
}

uint32_t PageCulling::cull(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, const wgsl::CullRound& round) {
  assert(rounds_ < kMaxRounds);
  const gpu::Buffer count = counts_.slice(rounds_ * kRoundStride, kRoundStride);
  scope.set("cullRound", frame.commands.uniform(round)).set("visiblePageCounter", count).set("visiblePageCount", count);
  // Even with no pages, so that every shader is compiled by the first frame.
  pass.dispatch({"forest/visibility.wgsl", "cullPages"}, scope, pages_ / 64 + 1);
  return rounds_++;
}

void PageCulling::visitTrees(gpu::ComputePass& pass, const gpu::Scope& scope, std::string_view file,
                             uint32_t groups) const {
  pass.dispatch({file, "visitTrees"}, scope, std::min(groups, pages_ / 4 + 1));
}

}  // namespace farfield::forest
