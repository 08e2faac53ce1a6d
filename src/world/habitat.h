#pragma once

#include "core/hash.h"
#include "world/manifest.h"

namespace farfield::world {

/// Nothing grows within this many metres above the water.
constexpr float kShore = wgsl::kShore;

/// A species' rule in the form that placement tests. The functions have twins in forest/canopy/habitat.wgsl.
struct Habitat {
  Habitat(const Species& species, const Climate& climate);

  vec2 altitude;
  /// The squares of the least and greatest gradient.
  vec2 steepness;
  float density;
  float thinningPerMetre;
  float clumpsPerMetre;
  /// Clump noise below this makes a clearing.
  float clearingLevel;
  uint32_t clumpSeed;
  int mask;
};

/// Its twin is the function clumpNoise.
class ClumpNoise {
 public:
  explicit ClumpNoise(const Habitat& habitat)
      : perMetre_(habitat.clumpsPerMetre), broad_(habitat.clumpSeed), fine_(habitat.clumpSeed + 1) {}

  float at(vec2 position) {
    // Each octave is turned, which hides the noise's own grid.
    const vec2 broad = vec2(0.8f * position.x - 0.6f * position.y, 0.6f * position.x + 0.8f * position.y) * perMetre_;
    const vec2 fine = vec2(2.9f * broad.x - 1.2f * broad.y, 1.2f * broad.x + 2.9f * broad.y);
    return 0.68f * broad_.at(broad) + 0.32f * fine_.at(fine);
  }

 private:
  float perMetre_;
  ValueNoise broad_, fine_;
};

/// One well below the tree line, falling to zero at it.
inline float vigour(const Habitat& habitat, float altitude) {
  return habitat.thinningPerMetre > 0 ? glm::min((habitat.altitude.y - altitude) * habitat.thinningPerMetre, 1.0f) : 1;
}

/// Zero in a clearing, one in the woods. Clearings widen towards the tree line, which makes it ragged.
inline float clumpShare(const Habitat& habitat, float noise, float altitude) {
  const float widening = 0.3f * glm::clamp(1 - vigour(habitat, altitude), 0.0f, 1.0f);
  return glm::clamp((noise - habitat.clearingLevel - widening) * 14 + 0.5f, 0.0f, 1.0f);
}

/// What multiplies the size of a tree: they grow smaller towards the tree line.
inline float stunting(float vigour) { return 0.55f + 0.45f * vigour; }

/// The share of cells that the species claims on such ground, before clumps and masks.
inline float groundShare(const Habitat& habitat, float altitude, float steepness) {
  const bool fits = altitude >= habitat.altitude.x && altitude <= habitat.altitude.y &&
                    steepness >= habitat.steepness.x && steepness <= habitat.steepness.y;
  return fits ? habitat.density * vigour(habitat, altitude) : 0;
}

}  // namespace farfield::world
