#include <array>

#include "starter/models.h"

namespace farfield::starter {
namespace {

/// Splinters around the rim of a broken end.
void addBreak(Mesh& wood, const Ring& end, vec3 along, Random& random) {
  const vec3 pale(1, 0.85f, 0.6f);
  wood.addLimb(std::array{Ring{end.centre - 0.1f * along, end.radius, pale}, Ring{end.centre + 0.1f * along, 0, pale}},
               7);
  for (int i = 0; i < 6; ++i) {
    const vec3 foot = end.centre + 0.65f * end.radius * glm::normalize(glm::cross(along, random.direction()));
    wood.addLimb(std::array{Ring{foot - 0.2f * along, 0.4f * end.radius, pale},
                            Ring{foot + along * end.radius * random.between(0.8f, 3), 0, pale}},
                 3);
  }
}

void addDeadBough(Mesh& wood, vec3 root, vec3 reach, Random& random) {
  const float length = glm::length(reach);
  const vec3 bend = root + 0.55f * reach + 0.1f * length * random.direction(), tint(0.7f);
  wood.addLimb(std::array{Ring{root, 0.02f + 0.014f * length, tint}, Ring{bend, 0.012f + 0.008f * length, tint},
                          Ring{root + reach, 0, tint}},
               3);
  if (length > 1.2f)
    wood.addLimb(
        std::array{Ring{bend, 0.015f, tint}, Ring{bend + 0.35f * (reach + length * random.direction()), 0, tint}}, 3);
}

Result<world::Model> barked(const Mesh& wood, vec3 color) {
  world::Model model;
  FF_CHECK(wood.addTo(model, paintBark(Bark::Scaly, color), {}));
  return model;
}

}  // namespace

Result<world::Model> makeSnag() {
  Random random(16);
  Mesh wood;
  const Trunk trunk{17, 0.25f, 0.2f, {0.6f, 0.6f, 0.5f}, vec3(1), 0.75f};
  trunk.addTo(wood);
  addBreak(wood, trunk.at(trunk.height), kUp, random);
  for (int i = 0; i < 90; ++i) {
    const float y = random.between(2.5f, trunk.height), length = (3.2f - 0.15f * y) * random.between(0.15f, 1);
    addDeadBough(wood, trunk.at(y).centre, length * (level(random.angle()) + (0.03f * y - 0.6f) * kUp), random);
  }
  return barked(wood, {0.2f, 0.18f, 0.155f});
}

Result<world::Model> makeLog() {
  Random random(17);
  Mesh wood;
  const Trunk stump{0.7f, 0.24f, 0, {0.7f, 0.9f, 0.45f}, vec3(0.8f), 0.1f};
  stump.addTo(wood);
  addBreak(wood, stump.at(stump.height), kUp, random);
  std::vector<Ring> rings;
  for (int i = 0; i <= 8; ++i) {
    const float share = float(i) / 8, radius = 0.25f - 0.09f * share;
    const vec3 moss = glm::mix(vec3(0.85f), vec3(0.5f, 0.9f, 0.25f), random.unit());
    rings.push_back({{6.4f * share - 2.2f, 0.55f * radius, 0.75f + 0.5f * share * share}, radius, moss});
    if (i > 1)
      addDeadBough(wood, rings.back().centre, (random.direction() + 0.6f * kUp) * random.between(0.4f, 1), random);
  }
  wood.addLimb(rings, 9);
  addBreak(wood, rings.front(), {-1, 0, 0}, random);
  addBreak(wood, rings.back(), {1, 0, 0}, random);
  return barked(wood, {0.12f, 0.095f, 0.065f});
}

}  // namespace farfield::starter
