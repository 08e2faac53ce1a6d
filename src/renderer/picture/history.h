#pragma once

#include "gpu/frame.h"
#include "renderer/picture/picture.layout.h"

namespace farfield::renderer {

/// Decides where within its pixels each frame looks, and how far earlier frames may be trusted.
class History {
 public:
  /// Moves on to the next frame, whose view has no jitter yet. `upscaling` needs more samples to a pixel.
  void begin(const View& view, bool upscaling);
  [[nodiscard]] vec2 jitter() const;
  /// Never zero.
  [[nodiscard]] uint32_t noiseSeed() const { return sample_ + 1; }

  /// How to resolve the frame that was begun.
  struct Plan {
    wgsl::ResolveUniform uniform;
    /// Nothing has moved, so frames are averaged exactly.
    bool still = false;
    wgsl::MeterUniform metering;
  };
  Plan finish(const gpu::Frame& frame);

  /// The scene has changed.
  void disturb() { quietFrames_ = 0; }
  /// The earlier frames are gone.
  void forget();
  /// Whether adaptation, and with `averaged` the average too, has converged.
  [[nodiscard]] bool settled(bool averaged) const;

 private:
  std::optional<View> previous_;
  double previousSeconds_ = 0;
  /// Whether the last frame was for a still picture, and this one has its view.
  bool wasImmediate_ = false, unmoved_ = false;
  /// Samples in a full round of the jitter.
  uint32_t round_ = 0;
  uint32_t sample_ = 0;
  /// Frames finished since the view or the scene last changed.
  uint32_t quietFrames_ = 0;
};

}  // namespace farfield::renderer
