#pragma once

#include <vector>

#include "core/math.h"

namespace farfield {

/// Rows from the top, without padding.
template <class Pixel>
struct Raster {
  ivec2 size{0};
  std::vector<Pixel> pixels;

  Raster() = default;
  explicit Raster(ivec2 size, Pixel fill = Pixel(0)) : size(size), pixels(size_t(size.x) * size_t(size.y), fill) {}

  Pixel& at(int x, int y) { return pixels[size_t(y) * size_t(size.x) + size_t(x)]; }
  [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[size_t(y) * size_t(size.x) + size_t(x)]; }
};

using Rgba = glm::vec<4, uint8_t>;
using Image = Raster<Rgba>;

}  // namespace farfield
