#include "forest/canopy.h"

#include <algorithm>

namespace farfield::forest {

static_assert(wgsl::kCanopyViews == world::kSilhouetteRows);

wgsl::Habitat habitatForShaders(const world::Habitat& habitat) {
  return {habitat.altitude,       habitat.steepness,     habitat.density,   habitat.thinningPerMetre,
          habitat.clumpsPerMetre, habitat.clearingLevel, habitat.clumpSeed, habitat.mask};
}

Canopy::Canopy(const world::Manifest& manifest) {
  for (const world::Stand& stand : world::standsOf(manifest)) {
    for (const uint32_t species : stand.species) add(manifest, species, species == stand.species.back());
  }
  for (uint32_t species = 0; species < manifest.species.size(); ++species) {
    if (manifest.species[species].listed) add(manifest, species, true);
  }
}

void Canopy::add(const world::Manifest& manifest, uint32_t species, bool endsStand) {
  const world::Species& kind = manifest.species[species];
  const float scale = kind.typicalScale();
  wgsl::CanopySpecies& row = table_.species[table_.count++];
  row = {.habitat = habitatForShaders({kind, manifest.climate}),
         .height = kind.height * scale,
         .size = sizeOf(kind) * scale,
         .cellArea = kind.spacing * kind.spacing,
         .endsStand = endsStand ? 1U : 0U};
  const auto viewOf = [&](const world::Silhouette& seen) {
    const float depth = std::max(kind.height - seen.height, 0.1f * kind.height) * scale;
    return wgsl::CanopyView{vec4(seen.albedo, seen.area * scale * scale / row.cellArea),
                            vec4(seen.normal, seen.occlusion), vec4(seen.roughness, seen.translucency, depth, 0),
                            seen.farSpread};
  };
  std::ranges::transform(kind.atlas.silhouettes, row.views.begin(), viewOf);
  row.top = viewOf(kind.atlas.top);
  row.top.spread = row.views[0].spread;
  species_.push_back(species);
}

uint32_t Canopy::rowOf(uint32_t species) const {
  return uint32_t(std::ranges::find(species_, species) - species_.begin());
}

void Canopy::publish(gpu::Frame& frame, const ResidentTrees& resident, vec3 toSun) {
  const float sunRow =
      std::clamp(std::asin(std::min(toSun.y, 1.0f)) * 2 / kPi, 0.0f, 0.9999f) * (wgsl::kCanopyViews - 1);
  table_.toSun = toSun;
  table_.nearestReach = INFINITY;
  for (uint32_t i = 0; i < table_.count; ++i) {
    wgsl::CanopySpecies& row = table_.species[i];
    row.reach = resident.reach(species_[i]);
    row.sunArea = glm::mix(row.views[size_t(sunRow)].albedoAndArea.w, row.views[size_t(sunRow) + 1].albedoAndArea.w,
                           glm::fract(sunRow));
    table_.nearestReach = std::min(table_.nearestReach, row.reach);
  }
  frame.scope.set("canopyTable", frame.commands.uniform(table_));
}

}  // namespace farfield::forest
