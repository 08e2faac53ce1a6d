#pragma once

#include "renderer/native/offscreen.h"

namespace farfield::reference {

/// What one frame drew at each pixel; see renderer::Output::probe.
struct ProbedFrame {
  View view;
  Raster<vec4> probe;

  [[nodiscard]] float vegetation(ivec2 pixel) const { return probe.at(pixel.x, pixel.y).y; }
  [[nodiscard]] bool showsWater(ivec2 pixel) const { return probe.at(pixel.x, pixel.y).w > 0; }
  /// The distance along the view axis of the drawn ground, even under the canopy. Zero for sky and single trees.
  [[nodiscard]] float groundDepth(ivec2 pixel) const;
  /// That of whatever fills most of the pixel. Zero for sky.
  [[nodiscard]] float visibleDepth(ivec2 pixel) const;

  /// The point of the flat world that is drawn at a place in the picture, at this depth.
  [[nodiscard]] dvec3 pointAt(vec2 place, float depth) const;
  /// Where a point is drawn, and its depth.
  [[nodiscard]] vec3 placeOf(dvec3 point) const;
};

/// Draws frames of a site, and reads them back with their probes.
class FrameProber {
 public:
  FrameProber(gpu::Device& device, renderer::Offscreen& offscreen, uvec2 size)
      : device_(device), offscreen_(offscreen), size_(size) {}

  [[nodiscard]] renderer::Offscreen& offscreen() const { return offscreen_; }
  [[nodiscard]] uvec2 size() const { return size_; }

  /// The offscreen must have drawn at this size before. The request's output is filled in.
  Result<ProbedFrame> draw(renderer::FrameRequest request);

 private:
  gpu::Device& device_;
  renderer::Offscreen& offscreen_;
  uvec2 size_;
  gpu::Texture probe_;
};

}  // namespace farfield::reference
