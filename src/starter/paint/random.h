#pragma once

#include "core/hash.h"

namespace farfield::starter {

/// The same sequence with every standard library, which <random>'s distributions do not promise.
class Random {
 public:
  explicit Random(uint32_t seed) : state_(hash(seed)) {}

  float unit() { return unitFromHash(hash(state_++)); }
  float between(float low, float high) { return glm::mix(low, high, unit()); }
  float within(float reach) { return between(-reach, reach); }
  float angle() { return between(0, 2 * kPi); }
  vec2 inSquare() { return vec2{unit(), unit()}; }

  vec3 direction() {
    const float y = within(1), turn = angle(), level = std::sqrt(1 - y * y);
    return {level * std::cos(turn), y, level * std::sin(turn)};
  }

  /// A colour up to `stops` brighter or darker, and a little warmer or cooler.
  vec3 varied(vec3 color, float stops) {
    const float brightness = within(stops);
    return color * glm::exp2(brightness + within(stops) * vec3(0.3f, 0.0f, -0.15f));
  }

 private:
  uint32_t state_;
};

inline vec2 heading(float angle) { return {std::cos(angle), std::sin(angle)}; }

}  // namespace farfield::starter
