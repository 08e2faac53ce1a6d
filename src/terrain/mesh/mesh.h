#pragma once

#include "terrain/hollows.h"
#include "terrain/mesh/sieve.h"
#include "terrain/mesh/splitting.h"
#include "terrain/settings.h"

namespace farfield::terrain {

/// A frame's patches as triangles on the GPU.
class Mesh {
 public:
  explicit Mesh(gpu::Device& device);

  /// Chooses the patches and places their vertices. `ground` holds the stacks, and `ringSize` is from
  /// Clipmap::ringSizeFor. This and the next give what patch.wgsl needs.
  gpu::Scope update(gpu::Frame& frame, const gpu::Scope& ground, const Survey& survey, const Settings& settings,
                    int ringSize, const Hollows& hollows);
  /// Leaves no patches.
  gpu::Scope clear(gpu::Frame& frame);

  void draw(gpu::Frame& frame, gpu::RenderPass& pass) const;

 private:
  gpu::Scope upload(gpu::Frame& frame, const wgsl::TerrainMesh& mesh);
  void listOpenPatches(const Hollows& hollows);
  void makeTriangles(gpu::Frame& frame, const gpu::Scope& inputs, bool seesBacks);

  gpu::Device& device_;
  std::vector<wgsl::TerrainPatch> patches_;
  Splitting splitting_;
  Sieve sieve_;
  /// The cells are listed from far to near and seen from above, so they need no depth test.
  bool sorted_ = true;
  /// How many patches the buffers hold.
  size_t room_ = 0;
  gpu::Buffer patchBuffer_, vertices_;
  /// With Hollows::possible: the numbers of the patches that have openings, and what drawing them needs.
  std::vector<uint32_t> open_;
  gpu::Buffer openBuffer_;
  std::optional<gpu::Scope> openScope_;
};

}  // namespace farfield::terrain
