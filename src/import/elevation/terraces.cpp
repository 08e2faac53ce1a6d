#include "import/elevation/terraces.h"

#include <algorithm>
#include <array>

namespace farfield::import {
namespace {

/// Each blur is kept only where it stays within the rounding, so plains are smoothed widely and ridges hardly at all.
constexpr std::array kTerraceRadii{1, 1, 2, 4, 8, 16, 24, 4, 1};
constexpr int kTerraceMargin = 96;

/// A box filter down the columns. Past the ends the samples are mirrored through the last one, so a slope stays one.
Samples blurredColumns(const Samples& from, int radius) {
  const int last = from.size.y - 1;
  radius = std::min(radius, last);
  std::vector<double> sums(size_t(from.size.x));
  const auto add = [&](int y, double sign) {
    const int edge = std::clamp(y, 0, last);
    const float* pivot = &from.at(0, edge);
    const float* mirrored = &from.at(0, 2 * edge - y);
    for (size_t x = 0; x < sums.size(); ++x) sums[x] += sign * (2 * pivot[x] - mirrored[x]);
  };
  Samples to(from.size);
  for (int y = -radius; y < radius; ++y) add(y, 1);
  for (int y = 0; y <= last; ++y) {
    add(y + radius, 1);
    std::ranges::transform(sums, &to.at(0, y),
                           [share = 1.0 / (2 * radius + 1)](double sum) { return float(sum * share); });
    add(y - radius, -1);
  }
  return to;
}

Samples transposed(const Samples& from) {
  Samples to({from.size.y, from.size.x});
  for (int top = 0; top < from.size.y; top += 16) {
    for (int x = 0; x < from.size.x; ++x) {
      for (int y = top; y < std::min(top + 16, from.size.y); ++y) to.at(y, x) = from.at(x, y);
    }
  }
  return to;
}

Samples blurred(const Samples& from, int radius) {
  return transposed(blurredColumns(transposed(blurredColumns(from, radius)), radius));
}

Samples smoothedWithinRounding(const Samples& rounded, float step) {
  const float slack = 0.48f * step;
  Samples smooth = rounded, excess(rounded.size);
  for (const int radius : kTerraceRadii) {
    const Samples wider = blurred(smooth, radius);
    for (size_t i = 0; i < excess.pixels.size(); ++i) {
      excess.pixels[i] = std::max(std::abs(wider.pixels[i] - rounded.pixels[i]) - 0.5f * step, 0.0f);
    }
    if (radius > 1) excess = blurred(excess, radius);
    for (size_t i = 0; i < excess.pixels.size(); ++i) {
      // The narrowest blur is always taken, as it rounds off what the clamp has left.
      const float kept = radius == 1 ? 0 : std::clamp(excess.pixels[i] * (50 / step), 0.0f, 1.0f);
      const float height = glm::mix(wider.pixels[i], smooth.pixels[i], kept);
      smooth.pixels[i] = std::clamp(height, rounded.pixels[i] - slack, rounded.pixels[i] + slack);
    }
  }
  return smooth;
}

}  // namespace

Grid withoutTerraces(Grid heights, float step) {
  const ivec2 size = heights.size;
  return {size, [heights = std::move(heights), step](const Window& window) {
            return readInPieces(window, 1024, [&](const Window& piece) -> Result<Samples> {
              const Window around = piece.grown(kTerraceMargin).within(heights.whole());
              FF_TRY(const Samples rounded, heights.read(around));
              Samples samples(piece.size());
              copyOverlap(smoothedWithinRounding(rounded, step), around.first, samples, piece.first);
              return samples;
            });
          }};
}

}  // namespace farfield::import
