#pragma once

#include <algorithm>

#include "core/image.h"

/// Rasters that tile.
namespace farfield::world {

inline int wrap(int index, int count) { return (index % count + count) % count; }

template <class Pixel>
const Pixel& wrappedAt(const Raster<Pixel>& raster, int x, int y) {
  return raster.at(wrap(x, raster.size.x), wrap(y, raster.size.y));
}

/// The raster of `convert(pixel)`.
template <class Pixel>
auto converted(const Raster<Pixel>& raster, const auto& convert) {
  Raster<decltype(convert(Pixel()))> result(raster.size);
  std::ranges::transform(raster.pixels, result.pixels.begin(), convert);
  return result;
}

/// Filters bilinearly, as a GPU does, in the type `Value`. `uv` runs from 0 to 1 over one repeat.
template <class Value, class Pixel>
Value sampleWrapped(const Raster<Pixel>& raster, dvec2 uv) {
  const dvec2 texel = glm::fract(uv) * dvec2(raster.size) - 0.5;
  const ivec2 corner = glm::floor(texel);
  const vec2 f = texel - dvec2(corner);
  const auto at = [&](int x, int y) { return Value(wrappedAt(raster, corner.x + x, corner.y + y)); };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), f.x), glm::mix(at(0, 1), at(1, 1), f.x), f.y);
}

/// Resamples each row to `width` with a tent filter, and returns them as columns.
template <class Pixel>
Raster<Pixel> resizedAndTransposed(const Raster<Pixel>& raster, int width) {
  const float scale = float(raster.size.x) / float(width);
  const float radius = std::max(scale, 1.0f);
  Raster<Pixel> result({raster.size.y, width});
  for (int x = 0; x < width; ++x) {
    const float centre = (float(x) + 0.5f) * scale - 0.5f;
    std::vector<std::pair<int, float>> taps;
    float total = 0;
    for (int from = int(std::floor(centre - radius)) + 1; float(from) < centre + radius; ++from) {
      taps.emplace_back(wrap(from, raster.size.x), radius - std::abs(float(from) - centre));
      total += taps.back().second;
    }
    for (int y = 0; y < raster.size.y; ++y) {
      // Summing differences keeps a constant raster exactly constant.
      const Pixel first = raster.at(taps[0].first, y);
      Pixel sum(0);
      for (const auto& [from, weight] : taps) sum += (raster.at(from, y) - first) * weight;
      result.at(y, x) = first + sum / total;
    }
  }
  return result;
}

template <class Pixel>
Raster<Pixel> resized(const Raster<Pixel>& raster, ivec2 size) {
  return raster.size == size ? raster : resizedAndTransposed(resizedAndTransposed(raster, size.x), size.y);
}

}  // namespace farfield::world
