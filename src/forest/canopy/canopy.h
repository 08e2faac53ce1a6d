#pragma once

#include "forest/canopy/canopy.layout.h"
#include "terrain/cache/ground_cache.h"
#include "terrain/terrain.h"
#include "world/habitat.h"

namespace farfield::forest {

wgsl::Habitat habitatForShaders(const world::Habitat& habitat);

/// What the forest looks like on average, for the WGSL of this folder. It stands in for trees that are small on screen,
/// and shades the ground under all of them.
///
/// Species are of two storeys, the tall ones (0) and the undergrowth (1). Those of a storey give way to the canopy at
/// one distance, so that the cache need not tell them apart.
class Canopy {
 public:
  explicit Canopy(const world::Manifest& manifest);

  /// Again, after the manifest's have changed.
  void readRules();

  [[nodiscard]] int storeyOf(uint32_t species) const { return storeys_[species]; }
  /// The size in metres by which each storey's distance is set.
  [[nodiscard]] vec2 sizes() const { return look_.sizes; }

  /// `reaches` are the distances from which each storey is all canopy.
  gpu::Scope update(gpu::Frame& frame, const terrain::Ground& ground, vec3 toSun, vec2 reaches);
  /// The next update follows frames that it did not see.
  void forget() { cache_.reset(); }
  /// A sun that keeps moving is never caught up with, and is not waited for.
  [[nodiscard]] bool settled() const { return !cache_ || framesOfSunMoving_ > 1 || cache_->settled(); }

 private:
  void add(uint32_t species, const world::Habitat& dryHabitat, bool endsStand);
  void average();
  void turnToSun(vec3 toSun);

  const world::Manifest& manifest_;
  std::vector<int> storeys_;
  wgsl::CanopyRules rules_;
  wgsl::CanopyLook look_;
  std::optional<terrain::GroundCache> cache_;
  vec3 lastToSun_{0};
  int framesOfSunMoving_ = 0;
};

}  // namespace farfield::forest
