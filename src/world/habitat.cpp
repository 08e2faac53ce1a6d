#include "world/habitat.h"

#include "core/hash.h"

namespace farfield::world {
namespace {

float steepnessOf(float degrees) {
  const double gradient = std::tan(glm::radians(glm::clamp(double(degrees), 0.0, 89.999)));
  return float(gradient * gradient);
}

/// A cubic fit to the quantiles of clumpNoise, so that about `share` of the ground lies below the level.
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
  constexpr float kShore = 0.3f;
  if (climate.waterLevel && !species.listed) altitude.x = glm::max(altitude.x, *climate.waterLevel + kShore);
}

float clumpNoise(const Habitat& habitat, vec2 position) {
  // Each octave is turned, which hides the noise's own grid.
  const vec2 broad =
      vec2(0.8f * position.x - 0.6f * position.y, 0.6f * position.x + 0.8f * position.y) * habitat.clumpsPerMetre;
  const vec2 fine = vec2(2.9f * broad.x - 1.2f * broad.y, 1.2f * broad.x + 2.9f * broad.y);
  return 0.68f * valueNoise(broad, habitat.clumpSeed) + 0.32f * valueNoise(fine, habitat.clumpSeed + 1);
}

}  // namespace farfield::world
