#pragma once

#include "caves/walls.layout.h"
#include "gpu/frame.h"
#include "world/edits/volumes_near.h"

namespace farfield::caves {

constexpr std::string_view kWallShader = "caves/walls.wgsl";

/// A volume on the GPU.
struct Mesh {
  Mesh(gpu::Device& device, const world::EditGrid& grid, const world::VolumePointer& from);

  /// With positions that count from `eye`.
  [[nodiscard]] wgsl::WallBatch batchFrom(dvec3 eye, const mat4& clipFromWorld) const;
  /// `scope` has all else that the program needs.
  void use(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Program& program, const gpu::Scope& scope,
           const wgsl::WallBatch& batch) const;
  /// Whether the program can be used now. If not, it is being compiled.
  bool prepare(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Program& program, const gpu::Scope& scope) const;
  [[nodiscard]] double distanceTo(dvec3 point) const;

  world::VolumePointer volume;
  /// What all tiles' units count from.
  dvec3 zero;
  /// The volume's triangles, and after those the fence along its rim.
  gpu::Buffer corners, indices;
  /// The first four that line it, of which the last stands in for any more.
  uvec4 layers{0};
  /// In this frame: a sphere around it, about a drawn position; and whether the ground hides all of it.
  vec3 centre{0};
  float radius = 0;
  bool hidden = false;
};

inline double distanceToBox(dvec3 low, dvec3 high, dvec3 point) {
  return glm::distance(glm::clamp(point, low, high), point);
}

}  // namespace farfield::caves
