#include "builder/demo/valley.h"

#include "builder/demo/erosion.h"
#include "builder/demo/rounded_math.h"
#include "builder/demo/swell.h"
#include "builder/demo/waters.h"

namespace farfield::builder {
namespace {

constexpr float kLakeNorth = -900, kLakeSouth = 4300, kLakeHalfWidth = 620;
constexpr float kRoadNorth = Valley::kRoadNorth, kRoadSouth = Valley::kRoadSouth;
/// The rivers cut down to below the lake, which floods their mouths.
constexpr float kBaseLevel = Valley::kLakeLevel - 9;

float bell(float distance, float width) { return roundedExp(-distance * distance / (width * width)); }

/// Negative in the lake.
float fromShore(vec2 p) {
  const float z = glm::clamp(p.y, kLakeNorth + kLakeHalfWidth, kLakeSouth - kLakeHalfWidth);
  // The road needs a regular shore on its side.
  const float bays = glm::mix(900.0f, 170.0f, glm::smoothstep(-300.0f, 300.0f, p.x - Valley::axisX(p.y)));
  return glm::length(vec2(p.x - Valley::axisX(p.y), p.y - z)) - kLakeHalfWidth + bays * swell(p / 900.0f, 1);
}

Bedrock bedrockAt(vec2 p) {
  const float shore = fromShore(p);
  const float massif = bell(glm::distance(p, vec2(-1500, -4700)), 2900) +
                       0.75f * bell(glm::distance(p, vec2(3300, -2800)), 2400) +
                       0.75f * bell(glm::distance(p, vec2(-4300, -200)), 2300);
  const float toEdge = Valley::kWidth / 2 - std::max(std::abs(p.x), std::abs(p.y));
  const float rising = glm::mix(0.2f, 1.0f, glm::smoothstep(100.0f, 1500.0f, shore));
  const float hardness = swell(p / 520.0f, 7);
  return {.steepness = rising * (0.145f + 0.44f * massif) * (1 + 0.7f * swell(p / 1900.0f, 4) + 0.5f * hardness),
          .talus = 0.295f * (1 + 0.9f * hardness),
          .creep = glm::mix(0.16f, 0.04f, glm::smoothstep(0.0f, 0.6f, massif)),
          .isOutlet = shore < 0 || toEdge < 1,
          .baseLevel = shore < 0 ? kBaseLevel : kBaseLevel + 250 + 1700 * massif};
}

/// Positive on the uphill side.
float fromRoad(vec2 p) { return p.x - Valley::roadX(p.y); }

float alongRoad(float z, float fade) {
  return glm::smoothstep(0.0f, fade, std::min(z - kRoadNorth, kRoadSouth - z) + fade);
}

bool isNearRoad(vec2 p) { return p.x > 0 && p.x < 1800 && p.y > kRoadNorth - 500 && p.y < kRoadSouth + 500; }

}  // namespace

Valley::Valley() : eroded_(erodeLandscape(bedrockAt, kWidth, int(kWidth / kSpacing))) {}

float Valley::axisX(float z) { return 330 * roundedSin((z - 1900) / 1500); }

float Valley::roadX(float z) {
  return axisX(z) + kLakeHalfWidth + 190 + 70 * bell(z - kStartZ, 700) + 9 * roundedCos((z - kStartZ + 20) / 42);
}

float Valley::erodedAt(vec2 position) const {
  return sampleHeights(eroded_, (position + kWidth / 2) / kSpacing) + 0.12f * std::min(fromShore(position), 0.0f);
}

float Valley::roadHeight(float z) const {
  constexpr int kEitherWay = 6;
  float sum = 0;
  for (int i = -kEitherWay; i <= kEitherWay; ++i) {
    const float near = z + 50 * float(i);
    sum += std::max(erodedAt({roadX(near), near}), kLakeLevel + 5);
  }
  return glm::mix(sum / (2 * kEitherWay + 1), kLakeLevel + 95, bell(z - kStartZ - 350, 620));
}

float Valley::heightAt(vec2 position) const {
  return Tarn::carved(position, Glen::carved(position, gradedAt(position)));
}

float Valley::gradedAt(vec2 position) const {
  const float natural = erodedAt(position);
  if (!isNearRoad(position)) return natural;
  const float aside = fromRoad(position);
  const float graded = (1 - glm::smoothstep(8.0f, 290.0f, std::abs(aside))) * alongRoad(position.y, 400);
  const float bank = 0.2f * (aside - 12 * roundedTanh(aside / 12));
  return glm::mix(natural, roadHeight(position.y) + bank, graded);
}

float Valley::clearingAt(vec2 position) {
  if (!isNearRoad(position)) return 0;
  const float aside = fromRoad(position);
  const float verge = (1 - glm::smoothstep(4.5f, 8.0f, std::abs(aside))) * alongRoad(position.y, 20);
  const float ragged = swell(position / 70.0f, 9);
  const float nearStart =
      1 - glm::smoothstep(480.0f, 560.0f, glm::distance(position, vec2(roadX(kStartZ), kStartZ - 120)) + 200 * ragged);
  const float copse =
      glm::smoothstep(0.3f, 0.38f, swell(position / 45.0f, 12)) * glm::smoothstep(90.0f, 150.0f, kStartZ - position.y);
  const float meadow = 1 - 2 * std::max(glm::smoothstep(2.0f, 16.0f, aside + 22 * ragged), copse);
  const float glen = Glen::clearingAt(position);
  return glm::mix(glm::mix(nearStart * meadow, glm::sign(glen), std::abs(glen)), 1.0f, verge);
}

}  // namespace farfield::builder
