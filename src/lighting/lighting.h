#pragma once

#include "lighting/gpu_light.h"
#include "lighting/shadow/cascades.h"
#include "lighting/shadow/horizon_maps.h"
#include "lighting/sky/weather.h"

namespace farfield::lighting {

/// The sun, the sky, the air, the water and the shadows of a site, and what their WGSL needs.
class Lighting {
 public:
  Lighting(gpu::Device& device, stream::Site& site, const Settings& settings);

  /// Call it after the terrain's update, with a number that changes whenever the ground on the GPU has.
  void update(gpu::Frame& frame, uint64_t groundRevision);

  /// Lets a later layer fill in the woods of the horizon maps that this frame has renewed.
  void surveyWoods(gpu::Frame& frame, const gpu::Kernel& kernel) const {
    if (horizons_) horizons_->survey(frame, kernel);
  }
  /// The maps that trees must be drawn into in this frame; at most three.
  [[nodiscard]] std::span<const ShadowView> shadowViews() const;
  /// As of the last frame.
  [[nodiscard]] const Light& light() const { return light_; }
  [[nodiscard]] vec3 toSun() const { return light_.toSun; }
  [[nodiscard]] bool shadows() const { return settings_.shadows; }
  /// Nothing is still being worked out over several frames.
  [[nodiscard]] bool settled() const { return !nextAir_ && (!horizons_ || horizons_->settled()); }
  /// The picture changes with time alone, as water does.
  [[nodiscard]] bool animated() const { return settings_.water && settings_.waves > 0; }

 private:
  /// The settings that a Light is made from.
  using LightInputs = std::tuple<float, float, float, Sky, vec3, vec3, vec3, float, float, ToneMap>;

  [[nodiscard]] LightInputs lightInputs() const;
  void updateLight(double eyeAltitude, bool immediate);
  void updateShadows(gpu::Frame& frame, uint64_t groundRevision);
  [[nodiscard]] float heightAboveTrees(dvec3 eye, float within);

  gpu::Device& device_;
  stream::Site& site_;
  const Settings& settings_;
  LightInputs lightInputs_;
  Light light_;
  /// For a new altitude of the eye.
  std::optional<AirInProgress> nextAir_;
  GpuLight gpuLight_;
  Weather weather_;
  std::optional<HorizonMaps> horizons_;
  std::optional<Cascades> cascades_;
};

}  // namespace farfield::lighting
