#pragma once

#include "renderer/api/renderer_state.h"

namespace farfield::renderer {

/// For each pixel, the least depth of it and of the eight that are `reach` pixels from it. The answer is dropped if the
/// world is destroyed first.
void readDepths(Renderer::State& state, const gpu::Texture& depth, std::span<const vec2> pixels, float reach,
                Answer<std::vector<float>> done);

/// Finds what the last frame shows at `uv`, from 0 to 1. Cards and crowns are in no depth buffer but the one that a
/// frame writes for its host, so that frame is drawn once more.
void pickFromDepth(Renderer::State& state, dvec2 uv, Answer<std::optional<Pick>> done);

}  // namespace farfield::renderer
