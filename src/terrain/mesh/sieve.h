#pragma once

#include "gpu/frame.h"
#include "terrain/mesh/patch.layout.h"

namespace farfield::terrain {

constexpr uint32_t kPatchTriangles = 2 * wgsl::kPatchCells * wgsl::kPatchCells;

/// Drops, on the GPU, the cells that face away, lie behind nearer ground or cover no pixel. In mountains those
/// are most of them. The picture stays the same. The rest are listed from far to near, if the patches run from
/// near to far, so that each may simply overwrite the depth.
class Sieve {
 public:
  explicit Sieve(gpu::Device& device);

  /// Call this before the pass that sifts begins. Without `hides`, only cells that cover no pixel are dropped.
  void prepare(gpu::Frame& frame, uint32_t patches, size_t patchRoom, bool hides);
  /// `scope` holds the placed vertices.
  void sift(gpu::ComputePass& pass, gpu::Scope& scope) const;
  /// The pass must be drawing triangle strips of those vertices.
  void draw(gpu::RenderPass& pass) const;

 private:
  gpu::Device& device_;
  gpu::Buffer raised_, extended_, strips_, tallies_, indices_, arguments_, uniform_;
  uint32_t patches_ = 0, columns_ = 0;
};

}  // namespace farfield::terrain
