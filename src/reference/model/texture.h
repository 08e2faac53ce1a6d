#pragma once

#include <array>

#include "core/image.h"

namespace farfield::reference {

/// The four texels around `uv` in an image that repeats, blended after `decode` has made each one linear.
template <class Pixel, class Decode>
auto sampleRepeating(const Raster<Pixel>& image, vec2 uv, const Decode& decode) {
  const vec2 at = (uv - glm::floor(uv)) * vec2(image.size) + 0.5f;
  const ivec2 after(at);
  const vec2 weight = at - vec2(after);
  const int x0 = after.x == 0 ? image.size.x - 1 : after.x - 1, x1 = after.x == image.size.x ? 0 : after.x;
  const int y0 = after.y == 0 ? image.size.y - 1 : after.y - 1, y1 = after.y == image.size.y ? 0 : after.y;
  return glm::mix(glm::mix(decode(image.at(x0, y0)), decode(image.at(x1, y0)), weight.x),
                  glm::mix(decode(image.at(x0, y1)), decode(image.at(x1, y1)), weight.x), weight.y);
}

inline vec4 unitsOf(Rgba texel) { return vec4(texel) / 255.0f; }

/// Of an sRGB texel.
inline vec3 linearOf(Rgba texel) {
  static const auto kLinear = [] {
    std::array<float, 256> table{};
    for (size_t i = 0; i < table.size(); ++i) table[i] = linearFromSrgb(float(i) / 255);
    return table;
  }();
  return {kLinear[texel.r], kLinear[texel.g], kLinear[texel.b]};
}

}  // namespace farfield::reference
