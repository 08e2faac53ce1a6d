#pragma once

#include "gpu/frame.h"

namespace farfield::renderer {

/// Lays the sea, lakes and rivers over a shaded picture, in the tiles of it that show any. The passes that shade
/// solids therefore know nothing of water, and a view with none pays only for the search.
class WaterLayer {
 public:
  /// `targets` are those that shading drew into, with `scope`. `spare`, of RG32Uint and their size, is overwritten.
  void draw(gpu::Frame& frame, const gpu::Scope& scope, const gpu::RenderTargets& targets, const gpu::Texture& spare);

 private:
  gpu::Texture tiles_, mirror_;
};

}  // namespace farfield::renderer
