#include <array>

#include "starter/plants/growth.h"

namespace farfield::starter {
namespace {

/// It leaves the trunk at `slope` and turns up towards its tip.
struct Bough {
  vec3 root{0}, outwards{0};
  float length = 0, slope = 0;

  [[nodiscard]] vec3 at(float share) const {
    return root + length * share * (outwards + kUp * (slope + 0.2f * share * share));
  }
};

void addBoughWood(Mesh& wood, const Bough& bough, float radius) {
  const vec3 tint(0.55f);
  wood.addLimb(std::array{Ring{bough.root, radius, tint}, Ring{bough.at(0.5f), 0.6f * radius, tint},
                          Ring{bough.at(0.9f), 0, tint}},
               3);
}

void addBoughFoliage(Mesh& foliage, const Bough& bough, float droop, Random& random) {
  // Further in, it is too dark for needles, and nobody would see them.
  constexpr float kLivingLength = 2.3f;
  // Those that a walker comes close to have finer sprays, and more.
  const float fineness = glm::mix(0.62f, 1.0f, glm::smoothstep(3.0f, 7.0f, bough.root.y));
  const float size = fineness * std::min(0.6f + 0.36f * bough.length, 1.45f), spacing = 0.25f * fineness * fineness;
  const vec3 tint = random.varied(vec3(0.82f), 0.22f), aside = glm::cross(bough.outwards, kUp);
  const vec3 outwards = glm::normalize(bough.outwards + 0.5f * kUp);
  const auto add = [&](vec3 base, vec3 direction, vec3 facing, float brightness) {
    const vec3 reach = glm::normalize(direction + 0.18f * random.direction()) * size * random.between(0.8f, 1.15f);
    foliage.addCard({base, reach, facing + 0.35f * random.direction(), outwards, tint * brightness});
  };
  const float last = std::max(1 - 0.7f * size / bough.length, 0.0f);
  add(bough.at(last), glm::normalize(bough.at(1) - bough.at(last)), kUp, 1.15f);

  const int count = 2 + int(std::min(last * bough.length, kLivingLength) / spacing);
  for (int i = 0; i < count; ++i) {
    const vec3 base = bough.at(std::max(last - float(i) * spacing / bough.length, 0.0f));
    const vec3 side = i % 2 == 0 ? aside : -aside;
    const float brightness = 1 - 0.3f * float(i) / float(count);
    if (i % 3 == 2) {
      add(base + 0.1f * kUp, 0.7f * bough.outwards - 1.5f * droop * kUp, side + 0.6f * bough.outwards, brightness);
    } else {
      const float fall = droop * random.between(0.3f, 1.3f) - 0.6f * bough.slope;
      add(base, bough.outwards + random.between(0.5f, 1) * side - fall * kUp, kUp + 0.5f * side, brightness);
    }
  }
}

/// The stubs of branches that died in the shade.
void addSnags(Plant& plant, const Spire& spire, Random& random) {
  for (int i = 0; i < int(4 * spire.crownBase); ++i) {
    const vec3 root = spire.trunk.at(random.between(1.4f, spire.crownBase)).centre;
    addBoughWood(plant.wood, {root, level(random.angle()), random.between(0.6f, 1.8f), -0.3f}, 0.018f);
  }
}

}  // namespace

Plant grow(Spire spire, Age age) {
  constexpr int kBoughsPerWhorl = 5;
  spire.seed += 100 * uint32_t(age);
  if (age == Age::Old) {
    spire.trunk = {1.2f * spire.trunk.height, 1.35f * spire.trunk.radius, 2 * spire.trunk.crookedness};
    spire.crownBase = 0.4f * spire.trunk.height;
    spire.crownRadius *= 0.95f;
    spire.whorlSpacing *= 1.15f;
    spire.raggedness += 0.2f;
    spire.branchDroop += 0.15f;
  } else if (age == Age::Young) {
    spire = {{3.6f, 0.045f, 0.02f}, 0.35f, 1.45f, 0.36f, 0.1f, 0.2f, 0.25f, spire.seed};
  }
  Plant plant;
  Random random(spire.seed);
  spire.trunk.addTo(plant.wood);
  if (age != Age::Young) addSnags(plant, spire, random);
  const float top = spire.trunk.height;
  for (float y = spire.crownBase; y < top - 0.3f;) {
    const float below = (top - y) / (top - spire.crownBase), turn = random.angle();
    const float radius = spire.crownRadius * std::pow(below, 0.8f) * std::min(2.4f - 1.65f * below, 1.0f);
    for (int i = 0; i < kBoughsPerWhorl; ++i) {
      const Bough bough{spire.trunk.at(std::min(y + random.within(0.2f), top - 0.3f)).centre,
                        level(turn + 2 * kPi * (float(i) + random.within(0.3f)) / kBoughsPerWhorl),
                        0.15f + radius * (1 - spire.raggedness * random.unit()),
                        glm::mix(0.6f, -spire.branchDroop, std::sqrt(below)) + random.within(0.1f)};
      if (bough.length > 1.7f) addBoughWood(plant.wood, bough, 0.014f * bough.length);
      addBoughFoliage(plant.foliage, bough, spire.sprayDroop * std::min(0.3f + 2 * below, 1.0f), random);
    }
    y += spire.whorlSpacing * (0.55f + 0.6f * below) * random.between(0.85f, 1.15f);
  }
  for (const float turn : {0.0f, kPi / 2}) {
    plant.foliage.addCard({spire.trunk.at(top - 0.45f).centre, 0.6f * kUp, level(turn), kUp, vec3(0.9f)});
  }
  return plant;
}

}  // namespace farfield::starter
