#pragma once

#include "lighting/shadow/cascades.layout.h"
#include "lighting/shadow/caster.h"

namespace farfield::lighting {

/// The maps of casters' shadows, for cascades.wgsl. Each holds a sphere around the eye, so turning changes none,
/// and they can take turns to be redrawn.
class Cascades {
 public:
  /// Within this many frames, every map is redrawn.
  static constexpr int kFramesPerRound = 8;

  Cascades(gpu::Device& device, uint32_t side);

  /// `reach` is the widest sphere's radius. A sphere that cannot touch a tree from `heightAboveTrees` is left out.
  gpu::Scope update(gpu::Frame& frame, vec3 toSun, float reach, float heightAboveTrees);
  /// Those that must be cleared and filled in this frame.
  [[nodiscard]] std::span<const ShadowView> views() const { return views_; }
  [[nodiscard]] uint32_t side() const { return maps_.size.x; }

 private:
  struct Cascade {
    gpu::Texture map;
    /// What it was last drawn for; no reach while it is left out.
    dvec3 eye{0};
    vec3 toSun{0};
    float reach = 0;
  };

  [[nodiscard]] ShadowView viewOf(const Cascade& cascade, dvec3 eye) const;

  gpu::Texture maps_;
  gpu::Sampler sampler_;
  std::array<Cascade, wgsl::kCascadeCount> cascades_;
  std::vector<ShadowView> views_;
  size_t turn_ = 0;
};

}  // namespace farfield::lighting
