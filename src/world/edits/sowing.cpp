#include "world/edits/sowing.h"

#include <algorithm>

#include "core/hash.h"

namespace farfield::world {
namespace {

/// The natural logarithm from exactly rounded operations, so that it is the same on every platform.
double portableLog(double value) {
  int exponent = 0;
  const double mantissa = std::frexp(value, &exponent), z = (mantissa - 1) / (mantissa + 1), square = z * z;
  return exponent * std::numbers::ln2 +
         2 * z * (1 + square * (1.0 / 3 + square * (0.2 + square * (1.0 / 7 + square / 9))));
}

}  // namespace

float rateOfDensity(double density) { return density > 0 ? float(-portableLog(std::max(1 - density, 1e-3))) : 0; }

float steepestSowing(const Species& species) {
  // Nearly the tangent, from 30 to 50 degrees.
  const float over = std::clamp(species.rule.slope.y, 30.0f, 50.0f) - 40,
              gradient = 0.839f + over * (0.0307f + 0.00045f * over);
  return gradient * gradient;
}

std::optional<uint32_t> drawSown(const Planting& planting, std::span<const Species> species,
                                 std::span<const uint32_t> members, vec2 gradient, uint32_t lot) {
  std::optional<uint32_t> first;
  double soonest = 1;
  for (const uint32_t member : members) {
    if ((planting.sown >> member & 1U) == 0 || planting.rates[member] <= 0) continue;
    if (glm::dot(gradient, gradient) > steepestSowing(species[member])) continue;
    const double wait = -portableLog(1 - unitFromHash(hash(lot + member + 1))) / planting.rates[member];
    if (wait < soonest) first = member;
    soonest = std::min(soonest, wait);
  }
  return first;
}

}  // namespace farfield::world
