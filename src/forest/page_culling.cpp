#include "forest/page_culling.h"

#include "forest/pool.layout.h"

namespace farfield::forest {
namespace {

constexpr uint32_t kMaxRounds = 8;
/// The rounds' arguments lie this many bytes apart, so that they can be bound.
constexpr uint64_t kRoundStride = 256;

}  // namespace

PageCulling::PageCulling(gpu::Device& device)
    : counts_(device.createBuffer("visible page counts", kMaxRounds * kRoundStride,
                                  WGPUBufferUsage_Uniform | WGPUBufferUsage_Storage | WGPUBufferUsage_Indirect)),
      visible_(device.createBuffer("visible pages", wgsl::kMaxPages * sizeof(uint32_t))) {}

void PageCulling::startFrame(gpu::Frame& frame, uint32_t pages) {
  pages_ = pages;
  rounds_ = 0;
  frame.commands.clear(counts_);
  frame.scope.set("visiblePages", visible_).set("casterPages", visible_);
}

gpu::Buffer PageCulling::cull(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope,
                              const wgsl::CullRound& round) {
  assert(rounds_ < kMaxRounds);
  gpu::Buffer draw = counts_.slice(rounds_++ * kRoundStride, kRoundStride);
  scope.set("cullRound", frame.commands.uniform(round)).set("pageDrawOut", draw).set("pageDraw", draw);
  // Even with no pages, so that every shader is compiled by the first frame.
  pass.dispatch({"forest/visibility.wgsl", "cullPages"}, scope, pages_ / 64 + 1);
  return draw;
}

void PageCulling::visitTrees(gpu::ComputePass& pass, const gpu::Scope& scope, std::string_view file,
                             uint32_t groups) const {
  pass.dispatch({file, "visitTrees"}, scope, std::min(groups, pages_ / 4 + 1));
}

}  // namespace farfield::forest
