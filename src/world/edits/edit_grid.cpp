#include "world/edits/edit_grid.h"

#include <bit>

#include <glm/gtc/bitfield.hpp>

namespace farfield::world {
namespace {

constexpr double kFinestEditCell = 0.02, kWidestFeatureTile = 1024, kWidestVolumeCell = 0.49;
constexpr int kDepthShift = 56;

}  // namespace

EditGrid::EditGrid(const Pyramid& heights)
    : origin(heights.origin), spacing(heights.spacing), cells(heights.samples - 1) {
  while (top < 30 && tilesAt(top).area() > 1) ++top;
  // Cells are counted in 32 bits, with room to spare.
  const int deepest = int(std::bit_width(uint32_t(std::max(heights.samples.x, heights.samples.y)))) - 28;
  while (finest > deepest && cellWidth(finest - 1) >= kFinestEditCell) --finest;
  featureLevel = levelOfWidth(kWidestFeatureTile / kEditTileCells);
  volumeLevel = levelOfWidth(kWidestVolumeCell);
}

int EditGrid::levelOfWidth(double metres) const {
  int level = top;
  while (level > finest && cellWidth(level) > metres) --level;
  return level;
}

Box EditGrid::samplesIn(int level, const Region& region) const {
  const dvec2 size = cellSize(level);
  const Box all{kEditTileSamples.low, (tilesAt(level).high - 1) * kEditTileCells + kEditTileSamples.high};
  return Box{cellUnder(glm::ceil((region.low - origin) / size)), cellUnder((region.high - origin) / size) + 1}.within(
      all);
}

Box EditGrid::tilesHolding(int level, const Box& samples) const {
  if (samples.empty()) return {};
  const Box cellsReading{samples.low - (kEditTileSamples.high - kEditTileCells), samples.high - kEditTileSamples.low};
  return cellsReading.coarsened(kEditTileShift).within(tilesAt(level));
}

uint64_t EditGrid::codeOf(TileKey key) const {
  return uint64_t(top - key.level) << kDepthShift | glm::bitfieldInterleave(uint32_t(key.at.x), uint32_t(key.at.y));
}

std::optional<TileKey> EditGrid::keyOf(uint64_t code) const {
  const TileKey key{top - int(code >> kDepthShift),
                    glm::bitfieldDeinterleave(glm::uint64(code & ((uint64_t(1) << kDepthShift) - 1)))};
  if (key.level < finest || !tilesAt(key.level).contains(key.at)) return std::nullopt;
  return key;
}

}  // namespace farfield::world
