#include "world/habitat.h"

namespace farfield::world {
namespace {

float steepnessOf(float degrees) {
  const double gradient = std::tan(glm::radians(glm::clamp(double(degrees), 0.0, 89.999)));
  return float(gradient * gradient);
}

/// A cubic fit to the quantiles of ClumpNoise, so that about `share` of the ground lies below the level.
float clearingLevelOf(float share) {
  const float x = share - 0.5f;
  return share > 0 ? 0.5f + 0.4f * x + 0.7f * x * x * x : -1;
}

}  // namespace

Habitat::Habitat(const Species& species, const Climate& climate)
    : altitude(species.rule.altitude),
      steepness(steepnessOf(species.rule.slope.x), steepnessOf(species.rule.slope.y)),
      density(species.density),
      thinningPerMetre(species.treeLine > 0 ? 1 / species.treeLine : 0),
      clumpsPerMetre(1 / species.clumpSize),
      clearingLevel(clearingLevelOf(species.clumping)),
      clumpSeed(hash(species.clumpSeed)),
      mask(species.rule.mask) {
  if (climate.waterLevel && !species.listed) altitude.x = glm::max(altitude.x, *climate.waterLevel + kShore);
}

}  // namespace farfield::world
