#include "lighting/lighting.h"

#include <algorithm>
#include <limits>

namespace farfield::lighting {
namespace {

/// The air is worked out afresh only at these steps, about 25 m apart near the ground, which the eye cannot tell.
double steppedAltitude(double altitude) {
  constexpr double kBase = 2000, kStep = 0.012;
  return kBase * std::expm1(kStep * std::round(std::log1p(std::max(altitude, 0.0) / kBase) / kStep));
}

}  // namespace

Lighting::Lighting(gpu::Device& device, stream::Site& site, const Settings& settings)
    : device_(device),
      site_(site),
      settings_(settings),
      lightInputs_(lightInputs()),
      light_(makeLight(settings)),
      gpuLight_(device, light_),
      weather_(device, site, settings) {}

Lighting::LightInputs Lighting::lightInputs() const {
  const Settings& s = settings_;
  return {s.sunAzimuth,  s.sunElevation, s.sunIntensity, s.sky,      s.skyColor,
          s.groundColor, s.background,   s.haze,         s.exposure, s.toneMap};
}

void Lighting::update(gpu::Frame& frame, uint64_t groundRevision) {
  updateLight(steppedAltitude(frame.view.eye.y), frame.immediate);
  gpuLight_.publish(frame);
  weather_.update(frame, light_.kind);
  updateShadows(frame, groundRevision);
}

void Lighting::updateLight(double eyeAltitude, bool immediate) {
  constexpr int kAirRowsAFrame = 7;
  if (lightInputs() != lightInputs_) {
    lightInputs_ = lightInputs();
    light_ = makeLight(settings_, eyeAltitude);
    gpuLight_.set(light_);
    nextAir_.reset();
  }
  if (light_.kind != Sky::Physical) return;
  const bool moved = float(eyeAltitude) != light_.air.eyeAltitude;
  if (immediate) nextAir_.reset();
  if (moved && !nextAir_) nextAir_.emplace(settings_, light_, eyeAltitude);
  if (!nextAir_) return;
  if (auto air = nextAir_->advance(settings_, light_, immediate ? std::numeric_limits<int>::max() : kAirRowsAFrame)) {
    light_.air = std::move(*air);
    gpuLight_.set(light_.air);
    nextAir_.reset();
    if (float(eyeAltitude) != light_.air.eyeAltitude) nextAir_.emplace(settings_, light_, eyeAltitude);
  }
}

void Lighting::updateShadows(gpu::Frame& frame, uint64_t groundRevision) {
  const world::Manifest& manifest = site_.manifest();
  const bool treeShadows = settings_.shadows && settings_.shadowDistance > 0 && !manifest.species.empty();
  const auto mapSide = uint32_t(settings_.shadowMapSize);
  const uint32_t horizonSide = std::clamp(mapSide / 32 * 8, 64U, 512U);
  frame.scope.define("SHADOWS", settings_.shadows).define("TREE_SHADOWS", treeShadows);

  if (settings_.shadows) {
    if (!horizons_ || horizons_->side() != horizonSide) horizons_.emplace(device_, manifest.terrain, horizonSide);
    horizons_->update(frame, light_.toSun, groundRevision);
  } else {
    horizons_.reset();
  }
  if (treeShadows) {
    if (!cascades_ || cascades_->side() != mapSide) cascades_.emplace(device_, mapSide);
    const float reach = settings_.shadowDistance;
    cascades_->update(frame, light_.toSun, reach,
                      settings_.singleTreeShadows ? heightAboveTrees(frame.view.eye, reach) : INFINITY);
  } else {
    cascades_.reset();
  }
}

/// Errs on the low side.
float Lighting::heightAboveTrees(dvec3 eye, float within) {
  // Beside a steep slope the nearest ground is about half as far as that below.
  constexpr double kTallTree = 60, kSlopeAllowance = 0.5;
  const auto ground = site_.surface().at(xz(eye), within);
  return ground ? float(kSlopeAllowance * (eye.y - ground->height) - kTallTree) : 0;
}

std::span<const ShadowView> Lighting::shadowViews() const {
  return cascades_ ? cascades_->views() : std::span<const ShadowView>();
}

}  // namespace farfield::lighting
