#pragma once

#include "forest/forest.layout.h"
#include "gpu/frame.h"

namespace farfield::forest {

/// Culls pages and trees on the GPU, and sorts what is left into indirect draws. Each round replaces the last.
class DrawLists {
 public:
  static constexpr uint32_t kBlendedCards = 0, kSmallCards = 1;

  explicit DrawLists(gpu::Device& device);

  /// Adds the draw of one part of one level of a mesh, and returns its number.
  uint32_t addMeshDraw(uint32_t species, uint32_t lod, uint32_t firstIndex, uint32_t indexCount);
  void publish(gpu::Scope& scope) const;

  /// Runs `perTree` over the trees of the visible pages, with no sorting.
  void visit(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, uint32_t pages, wgsl::CullRound round,
             const gpu::Kernel& perTree) const;
  void sort(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, uint32_t pages,
            const wgsl::CullRound& round) const;
  /// Undoes what `visit` leaves behind; `sort` does so itself.
  void reset(gpu::Commands& commands) const;

  /// The pass must be using the draw's program, and for a mesh, its indices.
  void draw(gpu::RenderPass& pass, uint32_t number) const;
  /// Draws blended cards for all of these trees, which are not sorted.
  void drawCards(gpu::RenderPass& pass, uint32_t trees) const;

 private:
  gpu::Device& device_;
  std::vector<wgsl::IndexedDraw> draws_;
  gpu::Buffer cardIndices_, drawBuffer_, pageDispatch_, scatterDispatch_, pages_, counts_, starts_, unsorted_, sorted_;
};

}  // namespace farfield::forest
