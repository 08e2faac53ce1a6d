#include "lighting/lighting.h"

#include <algorithm>

namespace farfield::lighting {

Lighting::Lighting(gpu::Device& device, stream::Site& site, const Settings& settings)
    : device_(device),
      site_(site),
      settings_(settings),
      light_(settings),
      gpuLight_(device, light()),
      weather_(device, site, settings) {}

Illumination Lighting::update(gpu::Frame& frame, const terrain::Ground& ground, bool casters, const HostShadows& host) {
  if (light_.update(frame.view.eye.y, frame.immediate)) gpuLight_.set(light());
  Illumination lit{.scope = gpuLight_.scope(frame.commands),
                   .toSun = light().toSun,
                   .plainSky = light().kind == Sky::Hemisphere,
                   .hazy = gpuLight_.hazy(),
                   .clouds = hasClouds(settings_, light()),
                   .starry = light().kind == Sky::Physical,
                   .night = light().night,
                   .water = settings_.water || ground.inlandWater};
  lit.scope.add(weather_.update(frame, light(), ground, wind_));
  addShadows(frame, ground, casters || settings_.sharedShadows, host, lit);
  return lit;
}

void Lighting::setWind(float wind, bool othersMove) {
  wind_ = 0;
  if (settings_.drift == Drift::On || (settings_.drift == Drift::Auto && (othersMove || animated()))) wind_ = wind;
}

bool Lighting::animated() const {
  return ((settings_.water || site_.hasInlandWater()) && settings_.waves > 0) || settings_.sunSpeed != 0 ||
         (wind_ > 0 && settings_.drift == Drift::On && hasClouds(settings_, light()));
}

void Lighting::addShadows(gpu::Frame& frame, const terrain::Ground& ground, bool casters, const HostShadows& host,
                          Illumination& lit) {
  const bool mapped = settings_.shadows && settings_.shadowDistance > 0 && casters;
  const auto mapSide = uint32_t(settings_.shadowMapSize);
  const uint32_t horizonSide = std::clamp(mapSide / 32 * 8, 64U, 512U);
  lit.scope.define("SHADOWS", settings_.shadows);
  lit.shadowMaps = mapped;
  lit.contactShadows = settings_.shadows && settings_.contactShadows;

  if (settings_.shadows) {
    if (!horizons_ || horizons_->side() != horizonSide) horizons_.emplace(device_, site_.manifest(), horizonSide);
    for (const auto& [kinds, region] : ground.changed) {
      if ((kinds & world::kEditsHeights) != 0) horizons_->refresh(region, ground.heightRange);
    }
    lit.scope.add(horizons_->update(frame, {&frame.scope, &ground.scope, &lit.scope}, lit.toSun));
  } else {
    horizons_.reset();
  }
  if (mapped) {
    if (!cascades_ || cascades_->side() != mapSide) cascades_.emplace(device_, mapSide);
    const float reach = settings_.shadowDistance;
    const float above = !settings_.singleTreeShadows ? INFINITY
                        : host.maps                  ? 0
                                                     : heightAboveTrees(frame.view.eye, reach);
    lit.scope.add(cascades_->update(frame, lit.toSun, reach, above, host));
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
