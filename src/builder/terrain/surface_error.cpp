#include "builder/terrain/surface_error.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "world/catmull_rom.h"

namespace farfield::builder {

float surfaceError(std::span<const int32_t> fine, std::span<const int32_t> coarse, int cells, int level, ivec2 used) {
  const int stride = 1 << level, coarseCells = cells >> level;
  const size_t fineSide = size_t(cells) + 3, coarseSide = size_t(coarseCells) + 3, width = size_t(used.x);
  const auto cellOf = [&](int sample) { return std::min(sample >> level, coarseCells - 1); };
  std::vector<vec4> weights(size_t(stride) + 1);
  for (size_t i = 0; i < weights.size(); ++i) weights[i] = world::catmullRomWeights(float(i) / float(stride));
  const auto weightsOf = [&](int sample) { return weights[size_t(sample - cellOf(sample) * stride)]; };

  // Relative to one sample, heights keep their precision as floats.
  const int32_t base = fine[0];
  std::vector<float> across(coarseSide * width), row(coarseSide);
  for (size_t y = 0; y < coarseSide; ++y) {
    for (size_t x = 0; x < coarseSide; ++x) row[x] = float(coarse[y * coarseSide + x] - base);
    for (int x = 0; x < used.x; ++x) {
      const float* near = &row[size_t(cellOf(x))];
      across[y * width + size_t(x)] = glm::dot(weightsOf(x), vec4(near[0], near[1], near[2], near[3]));
    }
  }
  // The bits of positive floats order as the floats do, and a maximum of integers vectorises.
  int32_t worst = 0;
  for (int y = 0; y < used.y; ++y) {
    const vec4 w = weightsOf(y);
    const float* near = &across[size_t(cellOf(y)) * width];
    const int32_t* exact = &fine[size_t(y + 1) * fineSide + 1];
    for (size_t x = 0; x < width; ++x) {
      const float drawn = w.x * near[x] + w.y * near[x + width] + w.z * near[x + 2 * width] + w.w * near[x + 3 * width];
      worst = std::max(worst, std::bit_cast<int32_t>(std::abs(drawn - float(exact[x] - base))));
    }
  }
  return std::bit_cast<float>(worst);
}

}  // namespace farfield::builder
