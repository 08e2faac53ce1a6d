#pragma once

#include "lighting/gpu_light.h"
#include "lighting/shadow/cascades.h"
#include "lighting/shadow/horizon_maps.h"
#include "lighting/sky/moving_light.h"
#include "lighting/sky/weather.h"
#include "terrain/terrain.h"

namespace farfield::lighting {

/// The light of one frame, for other layers.
struct Illumination {
  /// What this folder's WGSL needs.
  gpu::Scope scope;
  vec3 toSun{0, 1, 0};
  /// How far from the eye the shadow maps reach, in metres.
  float shadowReach = 0;
  /// There are shadow maps, whether or not any is filled.
  bool shadowMaps = false;
  bool contactShadows = false;
  /// Anti-aliasing must look out for the shadows of the host's casters.
  bool hostCasts = false;
  bool plainSky = false, hazy = false, clouds = false;
  /// The sky is one that has a moon and stars.
  bool starry = false;
  float night = 0;
  /// There may be some, of any kind.
  bool water = false;
};

/// The sun, the sky, the air, the water and the shadows of a site.
class Lighting {
 public:
  Lighting(gpu::Device& device, stream::Site& site, const Settings& settings);

  /// Shadow maps are kept only while there are `casters`.
  Illumination update(gpu::Frame& frame, const terrain::Ground& ground, bool casters, const HostShadows& host = {});
  /// The setting `wind`, and whether other layers are animated. It holds from the next frame on.
  void setWind(float wind, bool othersMove);
  /// Clears the maps that are due in this frame, and lets each caster draw into them.
  void drawShadows(gpu::Frame& frame, std::span<const Caster> casters, const HostShadows& host = {}) const;

  /// As of the last frame.
  [[nodiscard]] const Light& light() const { return light_.shown(); }
  /// Nothing is still being worked out over several frames, but for what follows a running sun, which never ends.
  [[nodiscard]] bool settled() const {
    return settings_.sunSpeed != 0 || (light_.settled() && (!horizons_ || horizons_->settled()));
  }
  /// The picture changes with time alone, as water does.
  [[nodiscard]] bool animated() const;

 private:
  void addShadows(gpu::Frame& frame, const terrain::Ground& ground, bool casters, const HostShadows& host,
                  Illumination& lit);
  [[nodiscard]] float heightAboveTrees(dvec3 eye, float within);

  gpu::Device& device_;
  stream::Site& site_;
  const Settings& settings_;
  MovingLight light_;
  float wind_ = 0;
  GpuLight gpuLight_;
  Weather weather_;
  std::optional<HorizonMaps> horizons_;
  std::optional<Cascades> cascades_;
};

}  // namespace farfield::lighting
