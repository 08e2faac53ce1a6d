#pragma once

#include <span>

#include "core/math.h"

namespace farfield {

/// Wellons's "lowbias32" integer mixer. Its twin is in hash.wgsl, as are those of the three functions below.
constexpr uint32_t hash(uint32_t n) {
  n = (n ^ (n >> 16)) * 0x7feb352dU;
  n = (n ^ (n >> 15)) * 0x846ca68bU;
  return n ^ (n >> 16);
}

inline uint32_t hashCell(ivec2 cell, uint32_t seed) {
  return hash(uint32_t(cell.x) * 0x9e3779b1U + uint32_t(cell.y) * 0x85ebca77U + seed);
}

/// Uniform in [0, 1), from the top 24 bits.
constexpr float unitFromHash(uint32_t bits) { return float(bits >> 8) / 16777216.0f; }

/// Smooth noise in [0, 1) with features one unit apart.
inline float valueNoise(vec2 p, uint32_t seed) {
  // Without SSE 4.1, floor is a library call.
  const ivec2 corner = ivec2(p) - ivec2(glm::lessThan(p, vec2(ivec2(p))));
  const vec2 f = p - vec2(corner);
  const vec2 w = f * f * (3.0f - 2.0f * f);
  const auto at = [&](int x, int y) { return unitFromHash(hashCell(corner + ivec2(x, y), seed)); };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), w.x), glm::mix(at(0, 1), at(1, 1), w.x), w.y);
}

/// XXH64, which names and verifies a site's files.
uint64_t hashBytes(std::span<const uint8_t> bytes, uint64_t seed = 0);

}  // namespace farfield
