#pragma once

#include "forest/page_culling.h"

namespace farfield::forest {

/// The lists of trees that the GPU makes, and the indirect draws over them.
class DrawLists {
 public:
  explicit DrawLists(gpu::Device& device);

  /// Adds the draw of one part of a mesh in one ring, and returns its number.
  uint32_t addMeshDraw(uint32_t species, uint32_t ring, uint32_t firstIndex, uint32_t indexCount);
  void startFrame(gpu::Frame& frame) const;

  /// Sorts the visible trees from `leastPixels` up into meshes and cards.
  void sort(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, PageCulling& pages, float leastPixels) const;
  /// The pass must be using the mesh's program and indices.
  void drawMesh(gpu::RenderPass& pass, uint32_t number) const;

  /// Culls the pages for a shadow map, and draws their trees into it.
  void drawShadows(gpu::Frame& frame, PageCulling& pages, const wgsl::CullRound& round, const gpu::Texture& map) const;
  /// Draws a card for each slot of the pool.
  void drawClassic(gpu::RenderPass& pass, const gpu::Scope& scope, uint32_t pages) const;

 private:
  gpu::Device& device_;
  std::vector<wgsl::IndexedDraw> meshDraws_;
  gpu::Buffer quads_, octagons_, meshDrawBuffer_, counts_, starts_, sorted_;
};

}  // namespace farfield::forest
