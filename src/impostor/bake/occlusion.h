#pragma once

#include "impostor/bake/sphere.h"
#include "impostor/gpu_model.h"

namespace farfield::impostor {

/// Sets the occlusion of the model's vertices on the GPU to the share of sky light that its own parts let through.
void bakeOcclusion(gpu::Device& device, const GpuModel& model, const Sphere& bounds);

/// Takes the occlusion from the contents of GpuModel::vertices.
void copyOcclusion(const Bytes& packedVertices, std::span<world::Vertex> vertices);

}  // namespace farfield::impostor
