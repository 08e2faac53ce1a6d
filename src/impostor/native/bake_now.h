#pragma once

#include "impostor/bake/baker.h"

namespace farfield::impostor {

/// Bakes, and waits for the GPU. It also sets the occlusion of the model's vertices, so that mesh and atlas agree.
Result<Baked> bakeNow(gpu::Device& device, world::Model& model, const BakeOptions& options = {});

}  // namespace farfield::impostor
