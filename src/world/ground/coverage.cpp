#include "world/ground/coverage.h"

#include "core/hash.h"
#include "world/ground/wrapped.h"

namespace farfield::world {
namespace {

Raster<vec4> makeGroundNoiseMap() {
  constexpr int kCoarsest = 8, kFinest = 64, kSide = 256;
  Raster<vec4> noise{ivec2(kCoarsest)};
  float amplitude = 0.72f;
  for (int side = kCoarsest; side < kSide; side *= 2, amplitude *= 0.9f) {
    for (size_t i = 0; side <= kFinest && i < noise.pixels.size(); ++i) {
      noise.pixels[i] += amplitude * glm::unpackSnorm4x8(hashCell(ivec2(i, side), 0));
    }
    noise = resized(noise, ivec2(2 * side));
  }
  vec4 mean(0);
  for (const vec4& value : noise.pixels) mean += value / float(noise.pixels.size());
  return converted(noise, [&](vec4 value) { return glm::round((value - mean) * 1024.0f) / 1024.0f; });
}

/// The scale and bias of the ramps at both ends of `band`. A limit at the end of what is `possible` has none. A band
/// that reaches above `seen` counts only from there.
std::pair<vec2, vec2> bandRamps(vec2 band, vec2 possible, float widest, float border, float seen = -INFINITY) {
  constexpr float kNeverReached = 100;
  const float room = std::min(band.y, possible.y) - std::max({band.x, possible.x, band.y > seen ? seen : -INFINITY});
  if (room < 0) return {vec2(0), vec2(-kNeverReached)};
  const vec2 outside(band.x - possible.x, possible.y - band.y);
  vec2 scale(0), bias(kNeverReached);
  for (int end = 0; end < 2; ++end) {
    if (outside[end] <= 0) continue;
    const float width = std::max(border * std::min({widest, room / 9, outside[end] / 6}), 0.01f);
    scale[end] = (end == 0 ? 1 : -1) / width;
    bias[end] = 0.5f - band[end] * scale[end];
  }
  return {scale, bias};
}

}  // namespace

const Raster<vec4>& groundNoiseMap() {
  static const Raster<vec4> map = makeGroundNoiseMap();
  return map;
}

GroundNoise groundNoise(dvec2 position, vec3 normal) {
  const auto at = [&](int scale, vec4 warp) {
    return sampleWrapped<vec4>(groundNoiseMap(), position / kGroundNoisePeriods[scale] + 0.2 * dvec2(warp.z, warp.w));
  };
  const vec4 broad = at(0, vec4(0));
  const vec4 middle = at(1, broad);
  const vec4 fine = at(2, middle) * normal.y;
  return {.slope = 0.5f * broad.x + 0.9f * middle.x + 0.6f * fine.x,
          .altitude = 0.9f * broad.y + 0.7f * middle.y + 0.3f * fine.y,
          .mask = 0.5f * middle.x + fine.x,
          .brightness = 0.5f * broad.z + 0.7f * middle.z + 0.8f * fine.z,
          .hue = 0.7f * broad.w + 0.7f * middle.w + 0.6f * fine.w,
          .warp = vec2(broad)};
}

RuleRamps ruleRamps(const GroundLayer& layer, vec2 heightRange, float seaLevel) {
  const auto [slopeScale, slopeBias] = bandRamps(layer.rule.slope, {0, 90}, 2.5f, layer.border);
  const float widest = 0.01f * (heightRange.y - heightRange.x);
  const auto [altitudeScale, altitudeBias] =
      bandRamps(layer.rule.altitude, heightRange, widest, layer.border, seaLevel);
  return {vec4(slopeScale, altitudeScale), vec4(slopeBias, altitudeBias)};
}

float ruleCoverage(const RuleRamps& ramps, float slope, float altitude, const GroundNoise& noise) {
  const vec4 wander = 3.0f * vec4(noise.slope, -noise.slope, noise.altitude, -noise.altitude);
  const vec4 inside =
      glm::clamp(vec4(slope, slope, altitude, altitude) * ramps.scale + ramps.bias + wander, 0.0f, 1.0f);
  return inside.x * inside.y * inside.z * inside.w;
}

float maskCoverage(float mask, float border, bool paving, const GroundNoise& noise) {
  const float frayed = mask + 1.5f * border * noise.mask * mask * (1 - mask);
  return glm::clamp(paving ? 0.5f + 6 * (frayed - 0.5f) : frayed, 0.0f, 1.0f);
}

vec3 groundTint(float variation, const GroundNoise& noise) {
  return glm::exp2(variation * (0.45f * noise.brightness + vec3(0.24f, 0.04f, 0.0f) * noise.hue));
}

}  // namespace farfield::world
