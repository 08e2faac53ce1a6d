#pragma once

#include "gpu/frame.h"
#include "gpu/heap.h"
#include "world/model.h"

namespace farfield::solids {

/// The meshes of masonry.wgsl. They share a buffer, so that the hundreds of a city are drawn with one binding.
class MasonryStore {
 public:
  struct Mesh {
    size_t heap = 0;
    gpu::Heap::Block block;
    /// The place of the vertex that holds its origin, which its own vertices follow.
    uint32_t origin = 0;
    uint32_t firstIndex = 0, indices = 0;
  };

  explicit MasonryStore(gpu::Device& device) : device_(device) {}

  /// `origin` is in whole metres. The mesh must go before the store does. Null if it is empty, or too large to bind.
  std::shared_ptr<const Mesh> add(const world::Model& model, dvec3 origin);
  /// Draws them in their order. Gives false, and draws nothing, while the program compiles.
  bool draw(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Program& program, const gpu::Scope& scope,
            const mat4& clipFromWorld, std::span<const Mesh* const> meshes) const;

 private:
  gpu::Device& device_;
  std::vector<gpu::Heap> heaps_;
};

}  // namespace farfield::solids
