#pragma once

#include "gpu/frame.h"
#include "world/terrain.h"

namespace farfield::lighting {

/// The shadows that the land casts on itself, out to the world's edge: nested maps around the eye, each twice as wide
/// as the last, for horizon.wgsl. A level is filled when the eye, the sun or the ground has changed; one a frame.
class HorizonMaps {
 public:
  /// `side` is in texels, a multiple of eight.
  HorizonMaps(gpu::Device& device, const world::Terrain& terrain, uint32_t side);

  /// The frame's scope must hold the ground and the light.
  void update(gpu::Frame& frame, vec3 toSun, uint64_t groundRevision);
  /// Runs a kernel over the texels of each level that this frame renews.
  void survey(gpu::Frame& frame, const gpu::Kernel& kernel) const;
  [[nodiscard]] uint32_t side() const { return maps_.size.x; }
  [[nodiscard]] bool settled() const { return settled_; }

 private:
  struct Level {
    double width = 0;
    /// What it was last filled for; no centre before the first time.
    std::optional<dvec2> centre;
    vec3 toSun{0};
    uint64_t groundRevision = 0;
  };

  [[nodiscard]] dvec2 centreFor(size_t level, dvec2 eye) const;
  [[nodiscard]] bool leftBehind(size_t level, dvec2 eye) const;
  void renew(gpu::Frame& frame, size_t level);
  void publish(gpu::Frame& frame) const;

  Region extent_;
  vec2 heightRange_;
  std::vector<Level> levels_;
  gpu::Texture maps_;
  std::vector<gpu::Buffer> surveys_;
  size_t lastFilled_ = 0;
  int framesSinceFill_ = 0;
  bool settled_ = false;
};

}  // namespace farfield::lighting
