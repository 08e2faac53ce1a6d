#include "import/model/texture_wrap.h"

#include <algorithm>

namespace farfield::import {
namespace {

/// Exporters overshoot the image by a rounding error, which is not worth a second copy of it.
constexpr float kUvOvershoot = 0.002f;
/// In images. A clamped edge is drawn out this far at most, so that the image itself keeps enough pixels.
constexpr float kFarthestClamp = 2;

UvSpan spanFor(Wrap wrap, float low, float high) {
  if (wrap == Wrap::Repeat || (low > -kUvOvershoot && high < 1 + kUvOvershoot)) return {};
  if (wrap == Wrap::Mirror) return {wrap, 0, 2};
  // The margin keeps a repeating filter from reaching the opposite edge.
  constexpr float kMargin = 1.0f / 32;
  return {wrap, std::max(low, -kFarthestClamp) - kMargin, std::min(high, 1 + kFarthestClamp) + kMargin};
}

int sourcePixel(const UvSpan& span, int pixel, int pixels, int sourcePixels) {
  float at = glm::mix(span.low, span.high, (float(pixel) + 0.5f) / float(pixels));
  if (span.wrap == Wrap::Mirror) at = std::min(at, 2 - at);
  return std::clamp(int(at * float(sourcePixels)), 0, sourcePixels - 1);
}

}  // namespace

void fitWindow(UvWindow& window, std::span<world::Vertex> vertices, std::span<const uint32_t> indices) {
  if (window == UvWindow()) return;
  std::vector<uint32_t> used(indices.begin(), indices.end());
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  vec2 low(0), high(1);
  for (const uint32_t index : used) {
    low = glm::min(low, vertices[index].uv);
    high = glm::max(high, vertices[index].uv);
  }
  for (int axis = 0; axis < 2; ++axis) {
    UvSpan& span = window[size_t(axis)];
    span = spanFor(span.wrap, low[axis], high[axis]);
    for (const uint32_t index : used) {
      float& coordinate = vertices[index].uv[axis];
      if (span.wrap == Wrap::Clamp) coordinate = std::clamp(coordinate, -kFarthestClamp, 1 + kFarthestClamp);
      coordinate = (coordinate - span.low) / (span.high - span.low);
    }
  }
}

Raster<vec4> seenThrough(const UvWindow& window, Raster<vec4> image) {
  if (window == UvWindow()) return image;
  const auto& [u, v] = window;
  Raster<vec4> seen(ivec2(glm::ceil(vec2(image.size) * vec2(u.high - u.low, v.high - v.low))));
  for (int y = 0; y < seen.size.y; ++y) {
    for (int x = 0; x < seen.size.x; ++x) {
      seen.at(x, y) =
          image.at(sourcePixel(u, x, seen.size.x, image.size.x), sourcePixel(v, y, seen.size.y, image.size.y));
    }
  }
  return seen;
}

}  // namespace farfield::import
