#pragma once

#include "gpu/frame.h"
#include "lighting/shadow/horizon.layout.h"
#include "world/manifest.h"

namespace farfield::lighting {

/// The shadows that the land casts on itself, out to the world's edge: nested maps around the eye, each
/// twice as wide as the last, for horizon.wgsl. A level is filled when the eye, the sun or the ground has changed; one
/// a frame.
class HorizonMaps {
 public:
  /// `side` is in texels, a multiple of eight.
  HorizonMaps(gpu::Device& device, const world::Manifest& manifest, uint32_t side);

  /// The ground has changed there.
  void refresh(const Region& region, vec2 heightRange);
  /// `inputs` holds the view, the ground and the light. Gives what horizon.wgsl needs.
  gpu::Scope update(gpu::Frame& frame, const gpu::Scope& inputs, vec3 toSun);
  [[nodiscard]] uint32_t side() const { return maps_.size.x; }
  [[nodiscard]] bool settled() const { return settled_; }

 private:
  struct Level {
    double width = 0;
    /// What it was last filled for; no centre before the first time.
    std::optional<dvec2> centre;
    vec3 toSun{0};
    float datum = 0;
    /// The ground that it shows has changed since.
    bool stale = false;
  };

  [[nodiscard]] dvec2 centreFor(size_t level, dvec2 eye) const;
  [[nodiscard]] bool leftBehind(size_t level, dvec2 eye) const;
  gpu::Scope scopeFor(gpu::Frame& frame, const gpu::Scope& inputs, const wgsl::HorizonFill& filling) const;
  void fill(gpu::Frame& frame, const gpu::Scope& inputs, size_t level);
  [[nodiscard]] wgsl::HorizonUniform describe(dvec2 eye) const;

  Region extent_;
  vec2 heightRange_;
  std::vector<Level> levels_;
  gpu::Texture maps_;
  size_t lastFilled_ = 0;
  int framesSinceFill_ = 0;
  bool settled_ = false;
};

}  // namespace farfield::lighting
