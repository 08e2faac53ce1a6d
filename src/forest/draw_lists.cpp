#include "forest/draw_lists.h"

#include "forest/pool.layout.h"
#include "impostor/atlas.layout.h"

namespace farfield::forest {
namespace {

constexpr WGPUBufferUsage kIndirectStorage = WGPUBufferUsage_Indirect | WGPUBufferUsage_Storage;

/// Appends a batch of triangle fans, and returns its draw.
wgsl::IndexedDraw addCardBatch(std::vector<uint16_t>& indices, uint32_t corners, uint32_t firstBin) {
  const auto first = uint32_t(indices.size());
  for (uint32_t card = 0; card < wgsl::kCardBatch; ++card) {
    for (uint32_t corner = 2; corner < corners; ++corner) {
      for (const uint32_t index : {0U, corner - 1, corner}) indices.push_back(uint16_t(card * corners + index));
    }
  }
  return {.indices = uint32_t(indices.size()) - first, .firstIndex = first, .firstBin = firstBin};
}

}  // namespace

DrawLists::DrawLists(gpu::Device& device)
    : device_(device),
      pageDispatch_(device.createBuffer("page dispatch", std::array{wgsl::kPageTrees / 64, 0U, 1U}, kIndirectStorage)),
      scatterDispatch_(device.createBuffer("scatter dispatch", sizeof(uvec3), kIndirectStorage)),
      pages_(device.createBuffer("visible pages", wgsl::kMaxPages * sizeof(uint32_t))),
      counts_(device.createBuffer("bin counts", (wgsl::kBins + 1) * sizeof(uint32_t))),
      starts_(device.createBuffer("bin starts", counts_.size)),
      unsorted_(device.createBuffer("unsorted trees", wgsl::kMaxDrawnTrees * sizeof(uvec2))),
      sorted_(device.createBuffer("sorted trees", wgsl::kMaxDrawnTrees * sizeof(uint32_t))) {
  std::vector<uint16_t> indices;
  draws_.push_back(addCardBatch(indices, wgsl::kCardCorners, 0));
  draws_.push_back(addCardBatch(indices, 4, wgsl::kCardBins));
  cardIndices_ = device.createBuffer("card indices", indices, WGPUBufferUsage_Index);
  drawBuffer_ = device.createBuffer("forest draws", draws_, kIndirectStorage);
}

uint32_t DrawLists::addMeshDraw(uint32_t species, uint32_t lod, uint32_t firstIndex, uint32_t indexCount) {
  draws_.push_back({.indices = indexCount,
                    .firstIndex = firstIndex,
                    .baseVertex = lod << wgsl::kLodShift,
                    .firstBin = wgsl::kFirstMeshBin + (species * wgsl::kMeshLods + lod) * wgsl::kBinsPerMesh});
  const uint64_t bytes = std::span(draws_).size_bytes();
  if (drawBuffer_.size < bytes) drawBuffer_ = device_.createBuffer("forest draws", 2 * bytes, kIndirectStorage);
  device_.write(drawBuffer_, draws_);
  return uint32_t(draws_.size() - 1);
}

void DrawLists::publish(gpu::Scope& scope) const {
  scope.set("pageDispatch", pageDispatch_).set("scatterDispatch", scatterDispatch_).set("visiblePages", pages_);
  scope.set("binCounters", counts_).set("binCounts", counts_).set("binStartsOut", starts_).set("binStarts", starts_);
  scope.set("unsortedTrees", unsorted_).set("sortedTreesOut", sorted_).set("sortedTrees", sorted_);
  scope.set("forestDraws", drawBuffer_);
}

void DrawLists::visit(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, uint32_t pages,
                      wgsl::CullRound round, const gpu::Kernel& perTree) const {
  round.meshDraws = uint32_t(draws_.size() - 2);
  scope.set("cullRound", frame.commands.uniform(round));
  pass.dispatch({"forest/visibility.wgsl", "cullPages"}, scope, divideRoundingUp(pages, 64U));
  pass.dispatchIndirect(perTree, scope, pageDispatch_);
}

void DrawLists::sort(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, uint32_t pages,
                     const wgsl::CullRound& round) const {
  visit(frame, pass, scope, pages, round, {"forest/sort.wgsl", "binTrees"});
  pass.dispatch({"forest/sort.wgsl", "scanBins"}, scope, 1);
  pass.dispatchIndirect({"forest/sort.wgsl", "scatterTrees"}, scope, scatterDispatch_);
}

void DrawLists::reset(gpu::Commands& commands) const {
  commands.clear(pageDispatch_.slice(sizeof(uint32_t), sizeof(uint32_t)));
}

void DrawLists::draw(gpu::RenderPass& pass, uint32_t number) const {
  if (number <= kSmallCards) pass.setIndices(cardIndices_, WGPUIndexFormat_Uint16);
  pass.drawIndexedIndirect(drawBuffer_, number * sizeof(wgsl::IndexedDraw));
}

void DrawLists::drawCards(gpu::RenderPass& pass, uint32_t trees) const {
  pass.setIndices(cardIndices_, WGPUIndexFormat_Uint16);
  pass.drawIndexed(draws_[kBlendedCards].indices, divideRoundingUp(trees, wgsl::kCardBatch));
}

}  // namespace farfield::forest
