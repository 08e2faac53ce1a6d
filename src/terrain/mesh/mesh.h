#pragma once

#include "terrain/mesh/sieve.h"
#include "terrain/mesh/splitting.h"
#include "terrain/settings.h"

namespace farfield::terrain {

/// A frame's patches as triangles on the GPU.
class Mesh {
 public:
  explicit Mesh(gpu::Device& device);

  /// Chooses the patches and places their vertices. The frame's scope must hold what ground.wgsl reads.
  /// `ringSize` is from Clipmap::ringSizeFor.
  void update(gpu::Frame& frame, const Survey& survey, const Settings& settings, int ringSize);
  /// Publishes a mesh without patches.
  void clear(gpu::Frame& frame);

  void draw(gpu::Frame& frame, gpu::RenderPass& pass) const;

 private:
  void publish(gpu::Frame& frame, const wgsl::TerrainMesh& mesh);
  void makeTriangles(gpu::Frame& frame, bool seesBacks);

  gpu::Device& device_;
  std::vector<wgsl::TerrainPatch> patches_;
  Splitting splitting_;
  Sieve sieve_;
  bool nearToFar_ = true;
  /// How many patches the buffers hold.
  size_t room_ = 0;
  gpu::Buffer patchBuffer_, vertices_;
};

}  // namespace farfield::terrain
