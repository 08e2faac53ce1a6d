#pragma once

#include "renderer/picture/history.h"
#include "renderer/picture/settings.h"

namespace farfield::renderer {

/// Where a frame ends up.
struct Output {
  /// Any colour format. Values are encoded as sRGB by hand for 8- and 10-bit formats that do not do it themselves.
  gpu::Texture color;
  /// Optional: the host's depth buffer, which is overwritten.
  gpu::Texture depth;
  /// The host's depth is `depthFromDistance.x + depthFromDistance.y / distance along the view axis`, clamped.
  vec2 depthFromDistance{0, 0.1f};
  /// Optional, for measurements: RGBA32Float with storage usage, of the size of the frame's view. It receives the depth
  /// buffer's distance along the view axis (zero for sky), the share of the pixel that trees cover, their distance
  /// along the axis, and 1 where water shows.
  gpu::Texture probe;
  /// Whether `color` has storage usage. If it is RGBA8Unorm too, it is written directly, which saves a pass.
  bool storage = false;
};

/// What the raster passes fill, at the size of the frame's view.
struct SurfaceBuffers {
  /// Depth32Float, reversed.
  gpu::Texture depth;
  /// RG32Uint; see packSurface. Only where the scope has the flag SURFACES.
  gpu::Texture surfaces;
};

/// Turns depth and surfaces into the picture: shading, anti-aliasing, scaling and tone mapping.
class Picture {
 public:
  Picture(gpu::Device& device, const PictureSettings& settings);

  /// The view to draw next: at the working resolution, with this frame's jitter.
  View nextView(const Camera& camera, uvec2 outputSize);
  [[nodiscard]] uint32_t noiseSeed() const;
  [[nodiscard]] const SurfaceBuffers& buffers() const { return buffers_; }

  void finish(gpu::Frame& frame, const Output& output);

  /// The scene has changed, so the frames averaged so far no longer count towards `settled`.
  void disturb();
  /// The last frame is no basis for the next.
  void forget() { history_.forget(); }
  /// More frames of the same view would change nothing.
  [[nodiscard]] bool settled() const;

 private:
  void resize(uvec2 working, uvec2 output);
  /// These two leave their result in the scope, as `radianceIn`.
  void shade(gpu::Frame& frame, gpu::Scope& scope, bool toDisplay);
  void resolve(gpu::Frame& frame, gpu::Scope& scope, const History::Plan& plan);
  void present(gpu::Frame& frame, gpu::Scope& scope, const Output& output, bool needsColor);
  /// Makes `texture` one that compute passes can write, unless it has this size already.
  const gpu::Texture& ensure(gpu::Texture& texture, uvec2 size);

  gpu::Device& device_;
  const PictureSettings& settings_;
  gpu::Buffer adaptation_;
  bool adapting_ = false;
  History history_;
  uvec2 outputSize_{0};
  SurfaceBuffers buffers_;
  /// These exist only once a pass has needed them.
  gpu::Texture shaded_, reflected_, resolved_, resolvedBefore_;
};

}  // namespace farfield::renderer
