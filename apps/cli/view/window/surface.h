#pragma once

#include "gpu/native/headless.h"

struct GLFWwindow;

namespace farfield::cli {

/// The textures that a window shows. The device and the window must outlive it.
class WindowSurface {
 public:
  static Result<WindowSurface> open(const gpu::NativeDevice& native, GLFWwindow* window);

  /// Null when there is nothing to draw into just now.
  gpu::Handle<WGPUTexture> nextTexture(uvec2 size);
  void present();

 private:
  gpu::Handle<WGPUSurface> surface_;
  WGPUSurfaceConfiguration configuration_{};
};

}  // namespace farfield::cli
