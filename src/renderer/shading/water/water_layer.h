#pragma once

#include "gpu/frame.h"

namespace farfield::renderer {

/// Lays the sea, lakes and rivers over a shaded picture, in the tiles of it that show any. The passes that shade
/// solids only skip the beds that it hides, and a view with none pays only for the search.
class WaterLayer {
 public:
  /// Looks for water in the depth buffer. The scope of shading and of `draw` must gain what this gives.
  gpu::Scope find(gpu::Frame& frame, const gpu::Scope& scope);
  /// `targets` are those that shading drew into, with `scope`. `spare`, of RG32Uint and their size, is overwritten.
  /// The scope gains what the water mirrors.
  void draw(gpu::Frame& frame, gpu::Scope& scope, const gpu::RenderTargets& targets, const gpu::Texture& spare);

 private:
  gpu::Texture tiles_, mirror_;
};

}  // namespace farfield::renderer
