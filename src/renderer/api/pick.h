#pragma once

#include "farfield/renderer.h"
#include "renderer/scene.h"

namespace farfield::renderer {

/// Reads one depth of the scene's last frame, at `uv` from 0 to 1, and finds what stands there.
void pickFromDepth(gpu::Device& device, const Scene& scene, const std::shared_ptr<World>& world, dvec2 uv,
                   Answer<std::optional<Pick>> done);

}  // namespace farfield::renderer
