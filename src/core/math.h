#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include <glm/glm.hpp>

#include "farfield/camera.h"

namespace farfield {

using glm::dvec2, glm::dvec3, glm::ivec2, glm::ivec3, glm::mat3, glm::mat4, glm::uvec2, glm::uvec3, glm::uvec4;
using glm::vec2, glm::vec3, glm::vec4;
using std::int32_t, std::int64_t, std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;

constexpr float kPi = std::numbers::pi_v<float>;
constexpr double kEarthRadius = 6'371'000;

inline dvec3 toGlm(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Vec3 toVec3(const dvec3& v) { return {v.x, v.y, v.z}; }

/// The horizontal part of a position or direction.
template <class T>
glm::vec<2, T> xz(const glm::vec<3, T>& v) {
  return {v.x, v.z};
}

/// A horizontal rectangle, in (x, z).
struct Region {
  dvec2 low{0}, high{0};

  [[nodiscard]] dvec2 size() const { return high - low; }
  [[nodiscard]] bool contains(dvec2 p) const { return p.x >= low.x && p.y >= low.y && p.x <= high.x && p.y <= high.y; }
};

template <class T>
constexpr T divideRoundingUp(T count, T by) {
  return (count + by - T(1)) / by;
}

inline float luminance(vec3 linear) { return glm::dot(linear, vec3(0.2126f, 0.7152f, 0.0722f)); }
inline float linearFromSrgb(float v) { return v <= 0.04045f ? v / 12.92f : std::pow((v + 0.055f) / 1.055f, 2.4f); }
inline float srgbFromLinear(float v) { return v <= 0.0031308f ? v * 12.92f : 1.055f * std::pow(v, 1 / 2.4f) - 0.055f; }
inline vec3 linearFromSrgb(vec3 c) { return {linearFromSrgb(c.r), linearFromSrgb(c.g), linearFromSrgb(c.b)}; }
inline vec3 srgbFromLinear(vec3 c) { return {srgbFromLinear(c.r), srgbFromLinear(c.g), srgbFromLinear(c.b)}; }

}  // namespace farfield
