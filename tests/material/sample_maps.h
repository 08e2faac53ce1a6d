#pragma once

#include <functional>

#include "core/hash.h"
#include "world/ground/maps.h"
#include "world/ground/wrapped.h"

namespace farfield::test {

/// The raster of a function of uv.
inline auto rasterOf(ivec2 size, const auto& valueAt) {
  Raster<decltype(valueAt(vec2()))> raster(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) raster.at(x, y) = valueAt((vec2(x, y) + 0.5f) / vec2(size));
  }
  return raster;
}

/// Four by four smooth bumps, from 0 to 1.
inline float bumps(vec2 uv) { return 0.25f * (1 - std::cos(8 * kPi * uv.x)) * (1 - std::cos(8 * kPi * uv.y)); }

/// Bricks with upright sides.
inline float bricks(vec2 uv) {
  const vec2 within = glm::fract(vec2(4 * uv.x + 0.5f * std::floor(8 * uv.y), 8 * uv.y));
  return within.x > 0.12f && within.y > 0.25f ? 1 : 0;
}

/// Uneven ground with features of about four texels, in whole bytes from 0 to 1.
inline Raster<float> gravel(int side) {
  const auto random = rasterOf(ivec2(side / 4), [](vec2 uv) { return unitFromHash(hashCell(uv * 4096.0f, 3)); });
  const Raster<float> smooth = world::resized(random, ivec2(side));
  return world::converted(smooth,
                          [](float h) { return std::round(255 * glm::clamp(1.4f * h - 0.2f, 0.0f, 1.0f)) / 255; });
}

/// A material whose brightness follows its heights.
inline world::SourceMaps mapsOf(const Raster<float>& heights, vec3 color = vec3(0.6f)) {
  return {.color = world::converted(heights, [&](float h) { return color * (0.3f + 0.7f * h); }), .height = heights};
}

}  // namespace farfield::test
