#include "forest/canopy/canopy.h"

#include <algorithm>
#include <utility>

#include "forest/tree_pool.h"
#include "world/edits/sowing.h"
#include "world/stand.h"

namespace farfield::forest {
namespace {

static_assert(wgsl::kCanopyViews == world::kSilhouetteRows);

/// The silhouette that the cache holds.
constexpr size_t kObliqueRow = 2;
constexpr int kWoodsTexelsPerFrame = 100'000;
/// In radians. The woods' mean shade does not follow a sun that has moved by less.
constexpr float kUnseenSunAngle = 0.005f;

float typicalSize(const world::Species& kind) { return sizeOf(kind) * kind.typicalScale(); }
float areaPerCell(const world::Species& kind, float area) {
  // From afar a crag is part of its cliff.
  if (kind.isCrag()) return 0;
  return area * kind.typicalScale() * kind.typicalScale() / (kind.spacing * kind.spacing);
}

/// The columns of a CanopyView.
mat4 viewOf(const world::Species& kind, const world::Silhouette& seen) {
  return {vec4(seen.albedo, seen.area / std::max(kind.atlas.silhouettes[kObliqueRow].area, 1e-9f)),
          vec4(seen.normal, seen.occlusion),
          vec4(seen.roughness, seen.translucency, std::max(1 - seen.height / kind.height, 0.1f), 0), seen.farSpread};
}

}  // namespace

wgsl::Habitat habitatForShaders(const world::Habitat& habitat) {
  return {habitat.altitude,       habitat.steepness,     habitat.density,   habitat.thinningPerMetre,
          habitat.clumpsPerMetre, habitat.clearingLevel, habitat.clumpSeed, habitat.mask};
}

Canopy::Canopy(const world::Manifest& manifest) : manifest_(manifest) { readRules(); }

void Canopy::readRules() {
  const world::Manifest& manifest = manifest_;
  if (manifest.species.empty()) return;
  storeys_.clear();
  rules_ = {.shore = manifest.climate.waterLevel.value_or(-1e30f) + world::kShore};
  look_ = {};
  const float largest = typicalSize(std::ranges::max(manifest.species, {}, typicalSize));
  for (const world::Species& kind : manifest.species) storeys_.push_back(3 * typicalSize(kind) >= largest ? 0 : 1);
  for (const world::Stand& stand : world::standsOf(manifest)) {
    for (size_t i = 0; i < stand.species.size() && !stand.onlySown; ++i)
      add(stand.species[i], stand.dryHabitats[i], i + 1 == stand.species.size());
  }
  for (uint32_t species = 0; species < manifest.species.size(); ++species) {
    const world::Species& kind = manifest.species[species];
    if (kind.listed) add(species, {kind, manifest.climate}, true);
  }
  average();
}

void Canopy::add(uint32_t species, const world::Habitat& dryHabitat, bool endsStand) {
  const world::Species& kind = manifest_.species[species];
  const world::Silhouette& oblique = kind.atlas.silhouettes[kObliqueRow];
  rules_.species[rules_.count++] = {.habitat = habitatForShaders({kind, manifest_.climate}),
                                    .albedo = oblique.albedo,
                                    .occlusion = oblique.occlusion,
                                    .area = areaPerCell(kind, oblique.area),
                                    .height = kind.height * kind.typicalScale(),
                                    .tall = storeys_[species] == 0 ? 1.0f : 0.0f,
                                    .endsStand = endsStand ? 1U : 0U,
                                    .lowestWhenDry = dryHabitat.altitude.x,
                                    .index = species,
                                    .steepestSowing = world::steepestSowing(kind),
                                    .autumn = uint32_t(kind.autumn)};
}

void Canopy::average() {
  // The last is the top.
  std::vector<mat4> views(wgsl::kCanopyViews + 1, mat4(0));
  vec2 weights(0);
  float standArea = 0;
  for (uint32_t i = 0; i < rules_.count; ++i) {
    const wgsl::CanopySpecies& row = rules_.species[i];
    const world::Species& kind = manifest_.species[rules_.species[i].index];
    const float weight = std::max(row.area * kind.density, 1e-9f);
    for (size_t view = 0; view < wgsl::kCanopyViews; ++view)
      views[view] += viewOf(kind, kind.atlas.silhouettes[view]) * weight;
    views.back() += viewOf(kind, kind.atlas.top) * weight;
    weights[storeys_[rules_.species[i].index]] += weight;
    look_.sizes[storeys_[rules_.species[i].index]] += weight * typicalSize(kind);
    look_.treesPerArea += kind.density / (kind.spacing * kind.spacing);
    rules_.meanHeight += weight * row.height;
    look_.mostHeight = std::max(look_.mostHeight, row.height);
    standArea = std::max(standArea, std::max(row.area, 1e-6f));
    if (row.endsStand != 0) look_.mostArea += std::exchange(standArea, 0);
  }
  const float total = weights.x + weights.y;
  look_.sizes /= glm::max(weights, 1e-12f);
  look_.treesPerArea /= total;
  rules_.meanHeight /= total;
  views.back()[3] = views.front()[3];
  const mat4 cached = views[kObliqueRow] / total;
  rules_.meanAlbedo = cached[0];
  for (size_t view = 0; view < views.size(); ++view) {
    const mat4 mean = views[view] / total;
    (view < wgsl::kCanopyViews ? look_.views[view] : look_.top) = {
        mean[0] / glm::max(cached[0], 1e-6f), mean[1] / vec4(1, 1, 1, std::max(cached[1].w, 1e-6f)), mean[2], mean[3]};
  }
}

void Canopy::turnToSun(vec3 toSun) {
  const float row = std::clamp(std::asin(std::min(toSun.y, 1.0f)) * 2 / kPi, 0.0f, 0.9999f) * (wgsl::kCanopyViews - 1);
  rules_.toSun = toSun;
  for (uint32_t i = 0; i < rules_.count; ++i) {
    const world::Species& kind = manifest_.species[rules_.species[i].index];
    const auto& seen = kind.atlas.silhouettes;
    rules_.species[i].sunArea =
        areaPerCell(kind, glm::mix(seen[size_t(row)].area, seen[size_t(row) + 1].area, glm::fract(row)));
  }
}

gpu::Scope Canopy::update(gpu::Frame& frame, const terrain::Ground& ground, vec3 toSun, vec2 reaches) {
  // Texels of about half a tree's size are as fine as the shade under trees is, and as the pixels that show the canopy.
  const double texel = std::exp2(std::round(std::log2(0.6 * look_.sizes.x)));
  const Region world = manifest_.terrain.heights.extent();
  const auto layout = terrain::GroundCache::Layout::reaching(INFINITY, world, texel, ground.windowSide);
  if (!cache_ || cache_->layout() != layout) cache_.emplace(frame.commands.device(), world, layout);
  // One refill ends before the next begins, or under a moving sun the coarser levels would never get their turn.
  framesOfSunMoving_ = std::exchange(lastToSun_, toSun) == toSun ? 0 : std::min(framesOfSunMoving_ + 1, 2);
  if (glm::distance(toSun, rules_.toSun) > (frame.immediate ? 0 : kUnseenSunAngle) &&
      (cache_->settled() || framesOfSunMoving_ < 2 || frame.immediate)) {
    turnToSun(toSun);
    cache_->refresh(world);
  }
  for (const auto& [kinds, region] : ground.changed) {
    if ((kinds & (world::kEditsHeights | world::kEditsPlants)) != 0) cache_->refresh(region);
  }

  look_.reaches = reaches;
  look_.fringeRows =
      std::min(look_.mostHeight * frame.view.focal / std::max(reaches.x, 1.0f), 8 * frame.view.pixelError);
  gpu::Scope inputs{&frame.scope, &ground.scope};
  inputs.set("canopyRules", frame.commands.uniform(rules_)).set("canopyLook", frame.commands.uniform(look_));
  look_.cache =
      cache_->update(frame, {"forest/canopy/fill.wgsl", "fillWoods"}, inputs, ground.clearance, kWoodsTexelsPerFrame);
  return gpu::Scope().set("canopyLook", frame.commands.uniform(look_)).set("woodsCache", cache_->texture());
}

}  // namespace farfield::forest
