#include "solids/masonry_store.h"

#include "impostor/gpu_model.h"
#include "solids/masonry.layout.h"

namespace farfield::solids {

std::shared_ptr<const MasonryStore::Mesh> MasonryStore::add(const world::Model& model, dvec3 origin) {
  if (model.indices.empty()) return nullptr;
  constexpr uint64_t kVertexBytes = sizeof(wgsl::PackedModelVertex);
  std::vector<wgsl::PackedModelVertex> vertices = impostor::packVertices(model);
  vertices.insert(vertices.begin(), {.x = float(origin.x), .y = float(origin.y), .z = float(origin.z)});
  // A block may start in the middle of a vertex's place.
  const uint64_t bytes = (vertices.size() + 1) * kVertexBytes + std::span(model.indices).size_bytes();
  Mesh mesh{.indices = uint32_t(model.indices.size())};
  for (;; ++mesh.heap) {
    const bool fresh = mesh.heap == heaps_.size();
    if (fresh) heaps_.emplace_back(device_, "masonry", 1, WGPUBufferUsage_Storage | WGPUBufferUsage_Index);
    mesh.block = heaps_[mesh.heap].allocate(bytes);
    if (mesh.block.address != 0) break;
    if (!fresh) continue;
    heaps_.pop_back();
    return nullptr;
  }
  mesh.origin = uint32_t(divideRoundingUp(mesh.block.address * gpu::Heap::kUnitBytes, kVertexBytes));
  const uint64_t indicesAt = (mesh.origin + vertices.size()) * kVertexBytes;
  mesh.firstIndex = uint32_t(indicesAt / sizeof(uint32_t));
  device_.write(heaps_[mesh.heap].buffer(), vertices, mesh.origin * kVertexBytes);
  device_.write(heaps_[mesh.heap].buffer(), model.indices, indicesAt);
  return {new Mesh(mesh), [this](Mesh* dropped) {
            heaps_[dropped->heap].release(dropped->block);
            delete dropped;
          }};
}

bool MasonryStore::draw(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Program& program, const gpu::Scope& scope,
                        const mat4& clipFromWorld, std::span<const Mesh* const> meshes) const {
  if (meshes.empty()) return true;
  const dvec3 eyeWhole = glm::round(frame.view.eye);
  gpu::Scope shared{&scope};
  shared.set("masonry", frame.commands.uniform(wgsl::MasonryBatch{clipFromWorld, eyeWhole, frame.view.eye - eyeWhole}));
  shared.set("modelMaterial", frame.commands.uniform(wgsl::ModelMaterial{.color = vec4(1)}));
  shared.define("MODEL_VERTEX_COLORS");
  for (size_t heap = 0; heap < heaps_.size(); ++heap) {
    const gpu::Scope own = gpu::Scope{&shared}.set("modelVertices", heaps_[heap].buffer());
    if (!frame.immediate && !pass.prepare(program, own)) return false;
    pass.use(program, own);
    pass.setIndices(heaps_[heap].buffer(), WGPUIndexFormat_Uint32);
    for (const Mesh* mesh : meshes) {
      if (mesh->heap == heap)
        pass.drawIndexed(mesh->indices, 1, mesh->firstIndex, int32_t(mesh->origin + 1), mesh->origin);
    }
  }
  return true;
}

}  // namespace farfield::solids
