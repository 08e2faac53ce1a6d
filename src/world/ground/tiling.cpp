#include "world/ground/tiling.h"

#include <array>

#include "core/hash.h"

namespace farfield::world {

GroundChoice offerChoice(GroundChoice choice, uint32_t id, float weight) {
  for (int i = 0; i < 3; ++i) {
    if (weight <= choice.weights[i]) continue;
    std::swap(id, choice.ids[i]);
    std::swap(weight, choice.weights[i]);
  }
  return choice;
}

GroundProjection groundProjection(uint32_t id) {
  if (id == 0) return {{1, 0, 0}, {0, 0, 1}};
  // Spelt out, because an error of one bit in a sine would shift the maps by millimetres 100 km from the origin.
  constexpr float kHalf = 0.70710677f;
  constexpr std::array<float, 8> kSines{0, kHalf, 1, kHalf, 0, -kHalf, -1, -kHalf};
  const float x = kSines[id - 1], z = kSines[(id + 1) % 8];
  // These planes slope by 60 degrees.
  return {{z, 0, -x}, {0.5f * x, -0.8660254f, 0.5f * z}};
}

dvec2 projectedUv(uint32_t projection, dvec3 position, vec2 tileSize) {
  const auto [across, down] = groundProjection(projection);
  return dvec2(glm::dot(position, dvec3(across)), glm::dot(position, dvec3(down))) / dvec2(tileSize) + 0.5;
}

GroundChoice chooseProjections(vec3 normal) {
  const float steep = glm::clamp((0.84f - std::abs(normal.y)) / 0.025f, 0.0f, 1.0f);
  if (steep == 0) return {{0, 0, 0}, {1, 0, 0}};
  // An overhang takes the plane of the slope that it is parallel to.
  if (normal.y < -0.05f) normal = -normal;
  const float eighths = std::atan2(normal.x, normal.z) * (4 / kPi) + 8;
  const float second = glm::clamp((glm::fract(eighths) - 0.5f) * 6 + 0.5f, 0.0f, 1.0f);
  const auto first = uint32_t(eighths);
  const GroundChoice choice = offerChoice({{0, 0, 0}, {1 - steep, 0, 0}}, 1 + first % 8, steep * (1 - second));
  return offerChoice(choice, 1 + (first + 1) % 8, steep * second);
}

GroundChoice choosePatches(vec2 within) {
  const float larger = std::max(within.x, within.y), smaller = std::min(within.x, within.y);
  const vec3 nearness(1 - larger, larger - smaller, smaller);
  const vec3 weights = glm::max(1.0f + 4.0f * (nearness - std::max({nearness.x, nearness.y, nearness.z})), 0.0f);
  const GroundChoice choice = offerChoice({{0, 0, 0}, {weights.x, 0, 0}}, within.x > within.y ? 1 : 2, weights.y);
  return offerChoice(choice, 3, weights.z);
}

GroundPatch groundPatch(ivec2 point, bool steep) {
  // No byte stands for exactly one half, so the turn is never a zero vector.
  const vec4 random = glm::unpackUnorm4x8(hashCell(point, 0));
  return {vec2(random), glm::normalize(vec2(random.z - 0.5f, (random.w - 0.5f) * (steep ? 0.3f : 1.0f)))};
}

float heightBlendWeight(float share, float heightAboveMean) {
  const float excess = std::max(share - kFaintestShare, 0.0f);
  return excess * excess * std::exp2(12 * heightAboveMean);
}

float cragStrength(vec3 normal, float eyeDistance, const GroundChoice& layers, const GroundChoice& projections) {
  const float steep = glm::clamp((0.96f - normal.y) * 8, 0.0f, 1.0f);
  return std::min(eyeDistance / 80, 1.0f) * steep * (layers.weights.x - layers.weights.y) *
         (projections.weights.x - projections.weights.y);
}

}  // namespace farfield::world
