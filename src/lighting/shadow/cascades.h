#pragma once

#include "farfield/shared_light.h"
#include "lighting/shadow/cascades.layout.h"
#include "lighting/shadow/caster.h"

namespace farfield::lighting {

/// See farfield::SharedLight. With `maps`, those hold the world's casters and the host's, and shading reads them.
struct HostShadows {
  gpu::Texture maps;
  std::array<gpu::Texture, wgsl::kCascadeCount> casters;
  bool reversed = false;
};

/// The view in which a host draws its casters for one map. Its texels lie on the map's.
CasterView casterViewOf(size_t map, dvec3 eye, vec3 toSun, float reach, uint32_t side);

/// The maps of casters' shadows, for cascades.wgsl. Each holds a sphere around the eye, so turning changes none,
/// and they can take turns to be redrawn.
class Cascades {
 public:
  /// Within this many frames, every map is redrawn.
  static constexpr int kFramesPerRound = 8;

  Cascades(gpu::Device& device, uint32_t side);

  /// `reach` is the widest sphere's radius. A sphere that cannot touch a tree from `heightAboveTrees` is left out.
  gpu::Scope update(gpu::Frame& frame, vec3 toSun, float reach, float heightAboveTrees, const HostShadows& host = {});
  /// The resources of renderer/picture/host_shade.wgsl.
  [[nodiscard]] gpu::Scope hostViews(gpu::Frame& frame, const HostShadows& host) const;
  /// Fills the host's maps, once the world's are drawn.
  void merge(gpu::Frame& frame, const HostShadows& host) const;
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
