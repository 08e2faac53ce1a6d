#pragma once

#include "renderer/picture/history.h"
#include "renderer/picture/settings.h"
#include "renderer/shading/shading.h"
#include "renderer/sharing/sharing.h"

namespace farfield::renderer {

/// Where a frame ends up. All can be drawn into.
struct Output {
  /// Any colour format. Values are encoded as sRGB by hand for 8- and 10-bit formats that do not do it themselves.
  gpu::Texture color;
  /// Optional: the host's depth buffer, which is overwritten.
  gpu::Texture depth;
  /// The host's depth is `depthFromDistance.x + depthFromDistance.y / distance along the view axis`, clamped.
  vec2 depthFromDistance{0, 0.1f};
  /// Optional, for measurements: RGBA32Float, of the size of the frame's view. It receives the depth buffer's distance
  /// along the view axis (zero for sky), the share of the pixel that trees cover, 1 where that distance may not be
  /// the ground's, and 1 where water shows.
  gpu::Texture probe;
  /// See Target.
  bool toneMapped = true;
  Sharing sharing;
};

/// Turns what the layers drew into the host's picture: shading, anti-aliasing, scaling and tone mapping.
class Picture {
 public:
  Picture(gpu::Device& device, const PictureSettings& settings);

  /// The view to draw next: at the working resolution, with this frame's jitter.
  View nextView(const Camera& camera, uvec2 outputSize);
  [[nodiscard]] uint32_t noiseSeed() const;

  void finish(gpu::Frame& frame, const Layers& layers, const Output& output);

  /// The scene has changed, so the frames averaged so far no longer count towards `settled`.
  void disturb();
  /// The last frame is no basis for the next.
  void forget() { history_.forget(); }
  /// More frames of the same view would change nothing.
  [[nodiscard]] bool settled() const;

 private:
  /// The last frame's result becomes this one's history. Gives what history.wgsl needs.
  gpu::Scope turnHistory(gpu::Frame& frame, const Layers& layers, wgsl::ResolveUniform uniform);
  void resolve(gpu::Frame& frame, const gpu::Scope& scope, const Output& output, bool still, bool hostCasts);

  gpu::Device& device_;
  const PictureSettings& settings_;
  gpu::Buffer adaptation_;
  /// The last frame read what the one before it left.
  bool adapting_ = false;
  History history_;
  Shading shading_;
  uvec2 outputSize_{0};
  /// These exist only once a pass has needed them.
  gpu::Texture radiance_, resolved_, resolvedBefore_, hostShade_, hostShadeBefore_;
};

}  // namespace farfield::renderer
