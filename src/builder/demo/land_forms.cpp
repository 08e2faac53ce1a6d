#include "builder/demo/land_forms.h"

#include "builder/demo/swell.h"

namespace farfield::builder {
namespace {

/// Rivers cut down to below the water, which floods their mouths.
constexpr float kDrowned = -6;

/// Noise in which nearby seeds share nothing, and the origin is no special place.
struct Swells {
  uint32_t seed;

  float operator()(vec2 p, float wavelength, uint32_t which) const {
    return swell(p / wavelength + 37.3f, hash(seed + which));
  }
  /// From 0 to 1.
  [[nodiscard]] float chance(uint32_t which) const { return unitFromHash(hash(seed + which)); }
  [[nodiscard]] vec2 direction(uint32_t which) const {
    const float t = 2 * chance(which) - 1;
    return vec2(1 - t * t, 2 * t) / (1 + t * t);
  }
  [[nodiscard]] vec2 bent(vec2 p, float wavelength, float by) const {
    return p + by * vec2((*this)(p, wavelength, 100), (*this)(p, wavelength, 101));
  }
};

float toEdge(vec2 p, float width) { return width / 2 - std::max(std::abs(p.x), std::abs(p.y)); }

LandForm island(float width, Swells noise) {
  // Metres inland, roughly. The coast keeps clear of the world's edge.
  const auto inland = [=](vec2 p) {
    const vec2 along = noise.direction(1), q = noise.bent(p, 0.3f * width, 0.2f * width);
    const float radius = glm::length(vec2(0.85f * glm::dot(q, along), 1.15f * (q.x * along.y - q.y * along.x)));
    const float coast = 0.34f * width - radius + 0.19f * width * noise(p, 0.15f * width, 2) + 190 * noise(p, 380, 3);
    return std::min(coast, toEdge(p, width) - width * (0.07f + 0.06f * noise(p, 0.09f * width, 4)));
  };
  const auto bedrockAt = [=](vec2 p) {
    const float shore = inland(p), hardness = noise(p, 520, 5);
    const float massif = glm::smoothstep(-0.3f, 0.45f, noise(p, 0.3f * width, 6) + shore / (0.6f * width) - 0.15f);
    // Some coasts are headlands, and others have flats behind them.
    const float flats = glm::mix(60.0f, 900.0f, glm::smoothstep(-0.25f, 0.2f, noise(p, 0.2f * width, 7)));
    const float rising = glm::mix(0.15f, 1.0f, glm::smoothstep(0.0f, flats, shore));
    return Bedrock{.steepness = rising * (0.04f + 0.17f * massif) * (1 + 0.5f * hardness),
                   .talus = 0.5f * (1 + 0.9f * hardness),
                   .creep = glm::mix(0.2f, 0.05f, massif),
                   .isOutlet = shore < 0,
                   .baseLevel = kDrowned};
  };
  const auto bedAt = [=](vec2 p) { return std::max(0.06f * std::min(inland(p), 0.0f), -60.0f); };
  return {bedrockAt, bedAt, 0, true, 1};
}

LandForm valley(float width, Swells noise) {
  // Metres from the water: a river that winds right across the world, and widens into lakes.
  const auto fromWater = [=](vec2 p) {
    const vec2 along = noise.direction(1);
    const vec2 station(glm::dot(p, along), 0);
    const float middle = 0.16f * width * noise(station, 0.45f * width, 2) + 420 * noise(station, 900, 3);
    const float lake =
        glm::smoothstep(-0.15f, 0.35f, noise(station, 2600, 4) + 0.3f - std::abs(station.x) / (0.5f * width));
    return std::abs(p.x * along.y - p.y * along.x - middle) - 45 - lake * (330 + 380 * noise(p, 600, 5));
  };
  const auto bedrockAt = [=](vec2 p) {
    const float shore = fromWater(p), hardness = noise(p, 520, 6);
    const float massif = glm::smoothstep(300.0f, 2600.0f, shore) * glm::smoothstep(-0.6f, 0.35f, noise(p, 3200, 7));
    const float rising = glm::mix(0.12f, 1.0f, glm::smoothstep(150.0f, 1100.0f, shore));
    return Bedrock{.steepness = rising * (0.13f + 0.32f * massif) * (1 + 0.5f * hardness),
                   .talus = 0.46f * (1 + 0.9f * hardness),
                   .creep = glm::mix(0.16f, 0.04f, massif),
                   .isOutlet = shore < 0 || toEdge(p, width) < 1,
                   .baseLevel = kDrowned + std::min(0.22f * std::max(shore - 300, 0.0f), 500.0f) + 700 * massif};
  };
  return {bedrockAt, [=](vec2 p) { return 0.12f * std::min(fromWater(p), 0.0f); }, 1200, true, 1.5f};
}

/// Soft ground that drains to the world's edge. `relief` is 1 for hills.
LandForm lowland(float width, Swells noise, float relief) {
  const auto bedrockAt = [=](vec2 p) {
    const float upland = glm::smoothstep(-0.4f, 0.45f, noise(noise.bent(p, 1500, 700), 1250, 1));
    return Bedrock{.steepness = relief * (0.008f + 0.04f * upland) * (1 + 0.5f * noise(p, 600, 2)),
                   .talus = 0.5f,
                   .creep = 0.45f,
                   .isOutlet = toEdge(p, width) < 1,
                   .baseLevel = relief * 60 * upland};
  };
  const auto bedAt = [=](vec2 p) {
    return relief * 210 * noise(noise.bent(p, 1500, 700), 1250, 1) + (2 + 22 * relief) * noise(p, 420, 3);
  };
  return {bedrockAt, bedAt, 250, false, 0.5f * relief};
}

}  // namespace

LandForm landForm(std::string_view name, float width, uint32_t seed) {
  if (name == "island") return island(width, {seed});
  if (name == "valley") return valley(width, {seed});
  return lowland(width, {seed}, name == "hills" ? 1 : 0.12f);
}

}  // namespace farfield::builder
