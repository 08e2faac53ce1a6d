#include "starter/paint/noise.h"

#include <algorithm>
#include <array>

#include "core/hash.h"

namespace farfield::starter {
namespace {

/// `cell` is less than one repeat outside the first.
uint32_t hashWrapped(ivec2 cell, ivec2 cells, uint32_t seed) {
  const auto wrap = [](int i, int count) { return i + (i < 0 ? count : 0) - (i >= count ? count : 0); };
  return hashCell({wrap(cell.x, cells.x), wrap(cell.y, cells.y)}, seed);
}

vec2 signedPair(uint32_t bits) { return vec2(bits & 0xffff, bits >> 16) / 32768.0f - 1.0f; }

float gradientNoise(vec2 p, ivec2 cells, uint32_t seed) {
  const ivec2 cell(p);
  const vec2 f = p - vec2(cell), w = f * f * f * (f * (f * 6.0f - 15.0f) + 10.0f);
  const auto at = [&](int x, int y) {
    return glm::dot(signedPair(hashWrapped(cell + ivec2(x, y), cells, seed)), f - vec2(x, y));
  };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), w.x), glm::mix(at(0, 1), at(1, 1), w.x), w.y);
}

float smoothMin(float a, float b, float reach) {
  const float overlap = std::max(reach - std::abs(a - b), 0.0f);
  return std::min(a, b) - overlap * overlap / (4 * reach);
}

}  // namespace

float tileNoise(vec2 uv, ivec2 cells, uint32_t seed, int octaves, float gain) {
  const vec2 within = glm::fract(uv);
  float sum = 0, strength = 1;
  for (int octave = 0; octave < octaves; ++octave, cells *= 2, strength *= gain) {
    sum += strength * gradientNoise(within * vec2(cells), cells, 16 * seed + uint32_t(octave));
  }
  return sum;
}

Cell tileCell(vec2 uv, ivec2 cells, uint32_t seed, float rounding) {
  const vec2 p = glm::fract(uv) * vec2(cells);
  std::array<Cell, 9> around;
  for (int i = 0; i < 9; ++i) {
    const ivec2 cell = ivec2(p) + ivec2(i % 3, i / 3) - 1;
    const uint32_t id = hashWrapped(cell, cells, hash(seed));
    around[size_t(i)] = {hash(id), p - vec2(cell) - 0.5f - 0.42f * signedPair(id)};
  }
  Cell own = std::ranges::min(around, {}, [](const Cell& c) { return glm::dot(c.fromCentre, c.fromCentre); });
  own.toBorder = 1;
  for (const Cell& other : around) {
    if (other.fromCentre == own.fromCentre) continue;
    const vec2 inwards = glm::normalize(other.fromCentre - own.fromCentre);
    own.toBorder = smoothMin(own.toBorder, glm::dot(own.fromCentre + other.fromCentre, inwards) / 2, rounding);
  }
  return own;
}

}  // namespace farfield::starter
