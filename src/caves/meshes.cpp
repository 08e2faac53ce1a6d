#include "caves/meshes.h"

namespace farfield::caves {

static_assert(sizeof(world::WallVertex) == sizeof(wgsl::WallCorner));

Mesh::Mesh(gpu::Device& device, const world::EditGrid& grid, const world::VolumePointer& from)
    : volume(from), zero(grid.origin.x, 0, grid.origin.y) {
  std::vector<world::WallVertex> vertices = from->vertices;
  for (int count = 0; world::WallVertex& vertex : vertices) {
    if (vertex.lining >= wgsl::kRuledLining) continue;
    int index = 0;
    while (index < std::min(count, 3) && layers[index] != vertex.lining) ++index;
    if (index == count) layers[count++] = vertex.lining;
    vertex.lining = uint8_t(index);
  }
  std::vector<uint32_t> triangles = from->triangles;
  for (size_t i = 0; i < from->rim.size(); i += 2) {
    for (const uint32_t corner : {0, 1, 2, 2, 1, 3, 2, 1, 0, 3, 1, 2})
      triangles.push_back(uint32_t(vertices.size()) + corner);
    for (size_t corner = 0; corner < 4; ++corner) {
      vertices.push_back(from->vertices[from->rim[i + corner / 2]]);
      vertices.back().lining = uint8_t(wgsl::kFenceTop + corner % 2);
    }
  }
  corners = device.createBuffer("wall corners", vertices);
  indices = device.createBuffer("wall triangles", triangles, WGPUBufferUsage_Index);
}

wgsl::WallBatch Mesh::batchFrom(dvec3 eye, const mat4& clipFromWorld) const {
  const dvec3 units = (eye - zero) / volume->unit;
  return {.clipFromWorld = clipFromWorld,
          .origin = glm::clamp(glm::round((volume->origin - zero) / volume->unit) - glm::floor(units), -1e9, 1e9),
          .indoors = volume->indoors,
          .unit = volume->unit,
          .eyeFraction = glm::fract(units),
          .layers = layers};
}

void Mesh::use(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Program& program, const gpu::Scope& scope,
               const wgsl::WallBatch& batch) const {
  pass.use(program, gpu::Scope{&scope}.set("wallCorners", corners).set("wallBatch", frame.commands.uniform(batch)));
  pass.setIndices(indices, WGPUIndexFormat_Uint32);
}

bool Mesh::prepare(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Program& program,
                   const gpu::Scope& scope) const {
  return frame.immediate || pass.prepare(program, gpu::Scope{&scope}
                                                      .set("wallCorners", corners)
                                                      .set("wallBatch", frame.commands.uniform(wgsl::WallBatch())));
}

double Mesh::distanceTo(dvec3 point) const { return distanceToBox(volume->low, volume->high, point); }

}  // namespace farfield::caves
