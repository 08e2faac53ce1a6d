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

Illumination Lighting::update(gpu::Frame& frame, const terrain::Ground& ground, bool casters, const HostShadows& host) {
  updateLight(steppedAltitude(frame.view.eye.y), frame.immediate);
  Illumination lit{.scope = gpuLight_.scope(frame.commands),
                   .toSun = light_.toSun,
                   .plainSky = light_.kind == Sky::Hemisphere,
                   .hazy = gpuLight_.hazy(),
                   .water = settings_.water || ground.inlandWater};
  lit.scope.add(weather_.update(frame, light_.kind, ground.inlandWater));
  addShadows(frame, ground, casters || settings_.sharedShadows, host, lit);
  return lit;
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

void Lighting::addShadows(gpu::Frame& frame, const terrain::Ground& ground, bool casters, const HostShadows& host,
                          Illumination& lit) {
  const bool mapped = settings_.shadows && settings_.shadowDistance > 0 && casters;
  const auto mapSide = uint32_t(settings_.shadowMapSize);
  const uint32_t horizonSide = std::clamp(mapSide / 32 * 8, 64U, 512U);
  lit.scope.define("SHADOWS", settings_.shadows);
  lit.shadowMaps = mapped;

  if (settings_.shadows) {
    if (!horizons_ || horizons_->side() != horizonSide) horizons_.emplace(device_, site_.manifest(), horizonSide);
    for (const auto& [kinds, region] : ground.changed) {
      if ((kinds & world::kEditsHeights) != 0) horizons_->refresh(region, ground.heightRange);
    }
    lit.scope.add(horizons_->update(frame, {&frame.scope, &ground.scope, &lit.scope}, light_.toSun,
                                    light_.kind == Sky::Physical ? settings_.clouds : 0));
  } else {
    horizons_.reset();
  }
  if (mapped) {
    if (!cascades_ || cascades_->side() != mapSide) cascades_.emplace(device_, mapSide);
    const float reach = settings_.shadowDistance;
    const float above = !settings_.singleTreeShadows ? INFINITY
                        : host.maps                  ? 0
                                                     : heightAboveTrees(frame.view.eye, reach);
    lit.scope.add(cascades_->update(frame, light_.toSun, reach, above, host));
    lit.hostCasts = bool(host.maps);
    if (lit.hostCasts) lit.scope.add(cascades_->hostViews(frame, host));
    lit.shadowReach = above < reach ? reach : 0;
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

void Lighting::drawShadows(gpu::Frame& frame, std::span<const Caster> casters, const HostShadows& host) const {
  if (!cascades_) return;
  for (const ShadowView& view : cascades_->views()) {
    std::vector<ShadowDraw> draws;
    for (const Caster& caster : casters) draws.push_back(caster(view));
    auto pass = frame.commands.render("shadow maps", {.depth = view.depth, .clearDepth = 0});
    for (const ShadowDraw& draw : draws) draw(pass);
  }
  if (host.maps) cascades_->merge(frame, host);
}

}  // namespace farfield::lighting
