#pragma once

#include <array>

#include "core/math.h"

/// WGSL's types in C++, for the headers that are generated from .layout.wgsl files.
namespace farfield::wgsl {

using f32 = float;
using i32 = int32_t;
using u32 = uint32_t;
using vec2f = glm::vec2;
using vec3f = glm::vec3;
using vec4f = glm::vec4;
using vec2i = glm::ivec2;
using vec3i = glm::ivec3;
using vec4i = glm::ivec4;
using vec2u = glm::uvec2;
using vec3u = glm::uvec3;
using vec4u = glm::uvec4;
using mat4x4f = glm::mat4;
using std::array;
template <class T>
using atomic = T;

template <class T>
inline constexpr size_t kAlignment = alignof(T);
template <glm::length_t N, class T>
inline constexpr size_t kAlignment<glm::vec<N, T>> = N == 2 ? 8 : 16;
template <>
inline constexpr size_t kAlignment<mat4x4f> = 16;

template <class T, size_t N>
constexpr size_t arrayAlignment() {
  static_assert(sizeof(T) % kAlignment<T> == 0, "WGSL pads these elements; use vec4 instead of vec3");
  return kAlignment<T>;
}
template <class T, size_t N>
inline constexpr size_t kAlignment<array<T, N>> = arrayAlignment<T, N>();

}  // namespace farfield::wgsl
