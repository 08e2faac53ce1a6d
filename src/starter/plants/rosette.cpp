#include "starter/plants/growth.h"

namespace farfield::starter {
namespace {

std::vector<Ring> stemOf(const Rosette& rosette) {
  constexpr int kRings = 12;
  std::vector<Ring> rings;
  for (int i = 0; i <= kRings; ++i) {
    const float share = std::pow(float(i) / kRings, 1.4f), y = share * rosette.height;
    const float girth = 1 - 0.3f * share + 0.7f * std::exp(-y / (3 * rosette.radius));
    rings.push_back({vec3(rosette.lean * share * (2 - share), y, 0), rosette.radius * girth, vec3(0.9f)});
  }
  // The bases of the fronds swell its top.
  const vec3 top = rings.back().centre, husk(0.6f, 0.55f, 0.25f);
  rings.push_back({top + 1.5f * rosette.radius * kUp, 1.5f * rosette.radius, husk});
  rings.push_back({top + 6 * rosette.radius * kUp, 0, husk});
  return rings;
}

/// `age` runs from 0 for the youngest to 1.
void addFrond(Mesh& foliage, const Rosette& rosette, vec3 base, vec3 outwards, float age, Random& random) {
  constexpr int kSegments = 7;
  const float length = rosette.frondLength * random.between(0.85f, 1.1f) * std::min(0.7f + age, 1.0f);
  const float start = glm::mix(rosette.youngest, rosette.oldest, age) + random.within(0.12f),
              twist = random.within(0.7f);
  const float withered = glm::smoothstep(0.85f, 1.0f, age);
  const vec3 tint = random.varied(glm::mix(vec3(0.55f, 0.8f, 0.8f), vec3(1, 0.62f, 0.6f), withered), 0.2f);
  const vec3 aside = glm::cross(outwards, kUp);
  std::vector<world::Vertex> vertices;
  for (int i = 0; i <= kSegments; ++i) {
    const float share = float(i) / kSegments, pitch = start - rosette.arch * share * std::sqrt(share);
    const vec3 along = std::cos(pitch) * outwards + std::sin(pitch) * kUp;
    const vec3 right = std::cos(twist * share) * aside + std::sin(twist * share) * glm::cross(aside, along);
    const vec3 front = glm::cross(right, along);
    for (const float side : {-1.0f, 0.0f, 1.0f}) {
      const vec3 wing = side * right - std::abs(side) * rosette.leafletDroop * (0.5f + age) * front;
      vertices.push_back({base + wing * rosette.frondWidth / 2.0f,
                          glm::normalize(front + 0.4f * side * right + 0.3f * kUp), vec2(0.5f + side / 2, share),
                          encodeColor(tint)});
    }
    base += along * length / float(kSegments);
  }
  foliage.addGrid(vertices, 3);
}

}  // namespace

Plant grow(const Rosette& rosette) {
  constexpr float kGoldenAngle = 2.39996f;
  Plant plant;
  Random random(rosette.seed);
  const std::vector<Ring> stem = stemOf(rosette);
  plant.wood.addLimb(stem, 8);
  for (int i = 0; i < rosette.fronds; ++i) {
    const float age = float(i) / float(rosette.fronds - 1);
    addFrond(plant.foliage, rosette, stem.back().centre - rosette.radius * (2 + 3 * age) * kUp,
             level(kGoldenAngle * float(i)), age, random);
  }
  return plant;
}

}  // namespace farfield::starter
