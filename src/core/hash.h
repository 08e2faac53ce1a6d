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

/// Smooth noise in [0, 1) with features one unit apart. It is quickest for points that follow each other closely.
class ValueNoise {
 public:
  explicit ValueNoise(uint32_t seed) : seed_(seed) {}

  float at(vec2 p) {
    // Without SSE 4.1, floor is a library call.
    const int x = int(p.x) - (p.x < float(int(p.x)) ? 1 : 0), y = int(p.y) - (p.y < float(int(p.y)) ? 1 : 0);
    if (x != corner_.x || y != corner_.y) {
      corner_ = {x, y};
      for (int i = 0; i < 4; ++i) values_[i] = unitFromHash(hashCell(corner_ + ivec2(i & 1, i >> 1), seed_));
    }
    const vec2 f = p - vec2(corner_);
    const vec2 w = f * f * (3.0f - 2.0f * f);
    return glm::mix(glm::mix(values_.x, values_.y, w.x), glm::mix(values_.z, values_.w, w.x), w.y);
  }

 private:
  uint32_t seed_;
  ivec2 corner_{INT32_MIN};
  vec4 values_{0};
};

inline float valueNoise(vec2 p, uint32_t seed) { return ValueNoise(seed).at(p); }

/// XXH64, which names and verifies a site's files.
uint64_t hashBytes(std::span<const uint8_t> bytes, uint64_t seed = 0);

}  // namespace farfield
