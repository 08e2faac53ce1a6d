#include "forest/draw_lists.h"

#include "forest/pool.layout.h"
#include "impostor/atlas.layout.h"

namespace farfield::forest {
namespace {

constexpr WGPUBufferUsage kIndirectStorage = WGPUBufferUsage_Indirect | WGPUBufferUsage_Storage;

/// The indices of a triangle fan for each tree of a page, since software adapters are slow with small instances.
gpu::Buffer cardBatch(gpu::Device& device, uint32_t corners) {
  std::vector<uint16_t> indices;
  for (uint32_t card = 0; card < wgsl::kPageTrees; ++card) {
    for (uint32_t corner = 2; corner < corners; ++corner) {
      for (const uint32_t index : {0U, corner - 1, corner}) indices.push_back(uint16_t(card * corners + index));
    }
  }
  return device.createBuffer("card indices", indices, WGPUBufferUsage_Index);
}

}  // namespace

DrawLists::DrawLists(gpu::Device& device)
    : device_(device),
      quads_(cardBatch(device, 4)),
      octagons_(cardBatch(device, wgsl::kCardCorners)),
      meshDrawBuffer_(device.createBuffer("mesh draws", sizeof(wgsl::IndexedDraw), kIndirectStorage)),
      counts_(device.createBuffer("bin counts", wgsl::kBins * sizeof(uint32_t))),
      starts_(device.createBuffer("bin starts", sizeof(wgsl::BinStarts),
                                  WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform)),
      sorted_(device.createBuffer("sorted trees", wgsl::kMaxSortedTrees * sizeof(uvec2))) {}

uint32_t DrawLists::addMeshDraw(uint32_t species, uint32_t ring, uint32_t firstIndex, uint32_t indexCount) {
  meshDraws_.push_back({.indices = indexCount,
                        .firstIndex = firstIndex,
                        .baseVertex = ring << wgsl::kRingShift,
                        .firstBin = (species * wgsl::kMeshRings + ring) * wgsl::kBinsPerRing});
  const uint64_t bytes = std::span(meshDraws_).size_bytes();
  if (meshDrawBuffer_.size < bytes) meshDrawBuffer_ = device_.createBuffer("mesh draws", 2 * bytes, kIndirectStorage);
  device_.write(meshDrawBuffer_, meshDraws_);
  return uint32_t(meshDraws_.size() - 1);
}

void DrawLists::startFrame(gpu::Frame& frame) const {
  frame.commands.clear(counts_);
  frame.scope.set("binCounters", counts_).set("binCounts", counts_).set("binsOut", starts_).set("bins", starts_);
  frame.scope.set("sortedTreesOut", sorted_).set("sortedTrees", sorted_);
  frame.scope.set("meshDraws", meshDrawBuffer_).set("endOfCards", starts_);
}

void DrawLists::sort(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, PageCulling& pages,
                     float leastPixels) const {
  pages.cull(frame, pass, scope, {.leastPixels = leastPixels, .meshDraws = uint32_t(meshDraws_.size())});
  pages.visitTrees(pass, scope, "forest/sort.wgsl");
  pass.dispatch({"forest/sort.wgsl", "scanBins"}, scope, 1);
  pages.visitTrees(pass, gpu::Scope(&scope).define("PLACING"), "forest/sort.wgsl");
}

void DrawLists::drawMesh(gpu::RenderPass& pass, uint32_t number) const {
  pass.drawIndexedIndirect(meshDrawBuffer_, number * sizeof(wgsl::IndexedDraw));
}

void DrawLists::drawShadows(gpu::Frame& frame, PageCulling& pages, const wgsl::CullRound& round,
                            const gpu::Texture& map) const {
  gpu::Scope scope(&frame.scope);
  const gpu::Buffer arguments = [&] {
    auto pass = frame.commands.compute("shadow culling");
    return pages.cull(frame, pass, scope.define("SHADOW_ROUND"), round);
  }();
  auto pass = frame.commands.render("tree shadows", {.depth = map, .clearDepth = 0});
  pass.use({.file = "forest/shadows.wgsl"}, scope);
  pass.setIndices(quads_, WGPUIndexFormat_Uint16);
  pass.drawIndexedIndirect(arguments);
}

void DrawLists::drawClassic(gpu::RenderPass& pass, const gpu::Scope& scope, uint32_t pages) const {
  pass.use({.file = "forest/classic.wgsl"}, scope);
  pass.setIndices(octagons_, WGPUIndexFormat_Uint16);
  pass.drawIndexed(uint32_t(octagons_.size / sizeof(uint16_t)), pages);
}

}  // namespace farfield::forest
