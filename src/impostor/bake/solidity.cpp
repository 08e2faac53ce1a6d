#include "impostor/bake/solidity.h"

#include <algorithm>

namespace farfield::impostor {
namespace {

constexpr int kTilesForSolidity = 12;

Raster<float> halvedCoverage(const Image& color, ivec2 origin, int side) {
  Raster<float> half{ivec2(side / 2)};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) half.at(x / 2, y / 2) += float(color.at(origin.x + x, origin.y + y).a) / (4 * 255);
  }
  return half;
}

/// What a bilinear filter reads for a texel of the whole tile that is not on its border.
float magnifiedCoverage(const Raster<float>& half, int x, int y) {
  const int besideX = x / 2 + x % 2 * 2 - 1, besideY = y / 2 + y % 2 * 2 - 1;
  const auto alongRow = [&](int row) { return glm::mix(half.at(x / 2, row), half.at(besideX, row), 0.25f); };
  return glm::mix(alongRow(y / 2), alongRow(besideY), 0.25f);
}

}  // namespace

float solidityOf(const AtlasMaps& maps, const world::AtlasGrid& grid) {
  const int side = maps.tilePixels;
  float agreement = 0, sharpenings = 1e-6f;
  // The odd step keeps to no one column.
  for (int tile = 0; tile < grid.tileCount(); tile += (grid.tileCount() / kTilesForSolidity) | 1) {
    const ivec2 origin = grid.cellOf(tile) * side;
    const Raster<float> half = halvedCoverage(maps.color, origin, side);
    for (int y = 1; y < side - 1; ++y) {
      for (int x = 1; x < side - 1; ++x) {
        const float blurred = magnifiedCoverage(half, x, y);
        const float sharpening = std::clamp(2 * blurred - 0.5f, 0.0f, 1.0f) - blurred;
        agreement += sharpening * (float(maps.color.at(origin.x + x, origin.y + y).a) / 255 - blurred);
        sharpenings += sharpening * sharpening;
      }
    }
  }
  return std::clamp(agreement / sharpenings, 0.0f, 1.0f);
}

}  // namespace farfield::impostor
