#include "builder/demo/waters.h"

#include <algorithm>
#include <array>

#include "builder/demo/rounded_math.h"
#include "builder/demo/swell.h"
#include "core/hash.h"
#include "world/edits/shape_effects.h"

namespace farfield::builder {
namespace {

using HeightAt = std::function<float(vec2)>;

constexpr float kCliffHeight = 58, kGlenHalfWidth = 190;

/// The x, z and height of the glen's floor from its mouth up, as if it had no cliff.
constexpr std::array<vec3, 12> kGlenFloor{{{820, 3190, 980},
                                           {960, 3250, 1004},
                                           {1060, 3335, 1031},
                                           {1150, 3350, 1045},
                                           {1250, 3320, 1048},
                                           {1350, 3220, 1051},
                                           {1450, 3075, 1055},
                                           {1560, 2970, 1059},
                                           {1660, 2925, 1063},
                                           {1730, 2845, 1070},
                                           {1800, 2772, 1086},
                                           {1890, 2680, 1120}}};

/// The z and the height, with the corners between the stations rounded.
vec2 glenFloorAt(float x) {
  vec2 sum(0);
  for (int i = -3; i <= 3; ++i) {
    const float near = glm::clamp(x + 10 * float(i), kGlenFloor.front().x, kGlenFloor.back().x);
    const auto next = std::ranges::lower_bound(kGlenFloor.begin() + 1, kGlenFloor.end(), near, {},
                                               [](vec3 station) { return station.x; });
    const vec3 station = glm::mix(next[-1], *next, (near - next[-1].x) / (next->x - next[-1].x));
    sum += vec2(station.y, station.z);
  }
  return sum / 7.0f;
}

bool isNearGlen(vec2 p) { return p.x > Glen::kMouthX - 100 && p.x < Glen::kHeadX + 50 && std::abs(p.y - 3050) < 700; }

/// Metres to the south of its middle, square to its course.
float acrossGlen(vec2 p) {
  const float veer = (glenFloorAt(p.x + 60).x - glenFloorAt(p.x - 60).x) / 120;
  return (p.y - glenFloorAt(p.x).x) / std::sqrt(1 + veer * veer);
}

/// The way that water takes from the last place of a path, as far west as `leastX`. It steps out of small pits, and
/// ends in a large one.
void descend(std::vector<vec2>& path, const HeightAt& heightAt, float leastX = -INFINITY) {
  constexpr int kStep = 8, kFarthest = 32;
  for (int reach = 2; reach < kFarthest && path.back().x > leastX;) {
    const vec2 from = path.back();
    std::pair<float, vec2> steepest(0, from);
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        const vec2 to = from + vec2(kStep * x, kStep * y);
        const float fall = (heightAt(from) - heightAt(to)) / std::max(glm::distance(from, to), 2.0f * kStep);
        if (fall > steepest.first) steepest = {fall, to};
      }
    }
    reach = steepest.first > 0 ? 2 : 2 * reach;
    if (steepest.first > 0) path.push_back(steepest.second);
  }
}

farfield::edits::Place toDecimetres(vec2 p) { return {std::round(10.0 * p.x) / 10, std::round(10.0 * p.y) / 10}; }

/// Without the zigzag of the steps.
farfield::edits::River riverThrough(std::string id, const std::vector<vec2>& path, double width) {
  farfield::edits::River river{std::move(id), {toDecimetres(path.front())}, width};
  for (size_t i = 1; i + 1 < path.size(); ++i)
    river.path.push_back(toDecimetres((path[i - 1] + 2.0f * path[i] + path[i + 1]) / 4.0f));
  river.path.push_back(toDecimetres(path.back()));
  return river;
}

farfield::edits::Lake plungePool() {
  constexpr int kCorners = 9;
  farfield::edits::Lake pool{.id = "plunge pool", .depth = 2.5};
  for (int corner = 0; corner < kCorners; ++corner) {
    const double angle = 2 * std::numbers::pi * corner / kCorners;
    const vec2 out(roundedCos(angle), roundedSin(angle));
    pool.polygon.push_back(toDecimetres(Glen::riverAt(Glen::kCliffX - 29) + out * (19 + 10 * swell(out, 21))));
  }
  return pool;
}

/// In heaps along the river, and strewn round the pool under the cliff.
void addBoulders(std::vector<farfield::edits::Edit>& edits) {
  constexpr uint32_t kAlongRiver = 520, kRoundPool = 60;
  for (uint32_t i = 0; i < kAlongRiver + kRoundPool; ++i) {
    const auto lot = [&](uint32_t which) { return unitFromHash(hash(4 * i + which)); };
    const double angle = 2 * std::numbers::pi * lot(1);
    const vec2 out(roundedCos(angle), roundedSin(angle));
    const float x = i < kAlongRiver ? glm::mix(Glen::kMouthX + 30, Glen::kCliffX - 45, lot(0)) : Glen::kCliffX - 29;
    if (i < kAlongRiver && (swell(vec2(x / 9, 0.5f), 25) < 0.4f * lot(2) - 0.25f || std::abs(x - Glen::kRoadX) < 16))
      continue;
    const vec2 at = Glen::riverAt(x) + out * (i < kAlongRiver ? 3 + 6 * lot(3) : 15 + 13 * lot(0));
    const float height = 0.4f + (i < kAlongRiver ? 1.0f : 2.4f) * lot(2) * lot(2) * lot(2);
    edits.push_back({farfield::edits::Tree{
        .species = "boulder", .at = toDecimetres(at), .height = std::round(10.0 * height) / 10}});
  }
}

}  // namespace

vec2 Glen::riverAt(float x) {
  const float free = glm::smoothstep(30.0f, 110.0f, std::abs(x - kCliffX));
  return {x, glenFloorAt(x).x + free * (7 * roundedSin(x / 15) + 16 * swell(vec2(x / 55, 0.5f), 20))};
}

float Glen::carved(vec2 position, float height) {
  if (!isNearGlen(position)) return height;
  const float aside = std::abs(acrossGlen(position));
  // The cliff bends round the pool under the fall.
  const float brink = kCliffX - 0.0035f * aside * aside + 0.3f * aside * swell(position / 60.0f, 22);
  const float floor = glenFloorAt(position.x).y + kCliffHeight * glm::smoothstep(-9.0f, 9.0f, position.x - brink);
  const float ends = glm::smoothstep(0.0f, 110.0f, std::min(position.x - kMouthX + 100, kHeadX + 50 - position.x));
  const float sides = glm::mix(0.03f, 0.2f, glm::smoothstep(0.0f, 20.0f, height - floor));
  return glm::mix(height, floor + sides * (aside - 18 * roundedTanh(aside / 18)),
                  ends * (1 - glm::smoothstep(30.0f, kGlenHalfWidth, aside)));
}

float Glen::clearingAt(vec2 position) {
  if (!isNearGlen(position)) return 0;
  // The fall shows from the road.
  const auto fromSight = float(world::footOn(riverAt(kRoadX), riverAt(kCliffX), position).distance);
  const float aside = std::min(std::abs(acrossGlen(position)), fromSight + 15) + 60 * swell(position / 60.0f, 23);
  const float meadow = 1 - glm::smoothstep(40.0f, 60.0f, aside);
  // Clumps of trees stand by the water, to either side of that line of sight.
  const float clumps = glm::smoothstep(0.12f, 0.2f, swell(position / 28.0f, 26)) *
                       glm::smoothstep(13.0f, 18.0f, fromSight) *
                       (1 - glm::smoothstep(24.0f, 32.0f, std::abs(acrossGlen(position)))) *
                       glm::smoothstep(25.0f, 40.0f, std::abs(position.x - kRoadX));
  return (meadow - 2 * clumps) * (1 - glm::smoothstep(0.0f, 30.0f, position.x - kCliffX));
}

float Tarn::carved(vec2 position, float height) {
  if (glm::distance(position, kCentre) > 4 * kRadius) return height;
  const float out = glm::distance(position, kCentre) / kRadius + 0.55f * swell(position / 170.0f, 24);
  const float bowl = kLevel + 14 * (std::min(out, 1.2f) * std::min(out, 1.2f) - 1);
  // The rim is narrow where the mountain falls away, and the wall behind comes down to the water.
  return glm::mix(bowl, height, glm::smoothstep(height > bowl ? 0.95f : 1.15f, 2.5f, out));
}

std::vector<farfield::edits::Edit> demoWaters(const HeightAt& heightAt) {
  constexpr vec2 kOutlet(0.55f, 0.835f), kSpring(2150, 2520);
  constexpr int kBetweenPoints = 12;
  std::vector<vec2> outflow;
  for (const float out : {0.5f, 0.9f, 1.2f, 1.5f}) outflow.push_back(Tarn::kCentre + out * Tarn::kRadius * kOutlet);
  descend(outflow, heightAt);

  std::vector<vec2> river{kSpring};
  descend(river, heightAt, Glen::kHeadX);
  for (int x = int(Glen::kHeadX) - 3 * kBetweenPoints; x > int(Glen::kMouthX); x -= kBetweenPoints)
    river.push_back(Glen::riverAt(float(x)));

  // A second channel weaves in and out of it, and leaves bays and bars of shingle.
  std::vector<vec2> braid;
  for (int x = int(Glen::kCliffX) - 40; x > int(Glen::kMouthX); x -= kBetweenPoints / 2) {
    const float free = glm::smoothstep(12.0f, 30.0f, std::abs(float(x) - Glen::kRoadX));
    braid.push_back(Glen::riverAt(float(x)) + vec2(0, 17 * free * swell(vec2(float(x) / 17, 0.5f), 27)));
  }

  farfield::edits::River stream = riverThrough("tarn stream", outflow, 4);
  stream.level = Tarn::kLevel;
  std::vector<farfield::edits::Edit> all{
      {farfield::edits::Lake{.id = "tarn", .at = toDecimetres(Tarn::kCentre), .level = Tarn::kLevel}},
      {farfield::edits::Lake{
          .id = "lower tarn", .at = toDecimetres(outflow.back()), .level = std::round(heightAt(outflow.back()) + 9)}},
      {plungePool()},
      {stream},
      {riverThrough("river", river, 7)},
      {riverThrough("side channel", braid, 5)}};
  addBoulders(all);
  return all;
}

}  // namespace farfield::builder
