#pragma once

#include "world/manifest.h"

namespace farfield::world {

/// A species' rule in the form that placement tests. The functions have twins in forest/habitat.wgsl.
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

float clumpNoise(const Habitat& habitat, vec2 position);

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
