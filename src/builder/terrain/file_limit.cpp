#include "builder/terrain/file_limit.h"

namespace farfield::builder {

int mostFiles(ivec2 heightSamples) {
  return int64_t(heightSamples.x) * heightSamples.y <= int64_t(10'001) * 10'001 ? 999 : 20'000;
}

int filesLeft(const world::Terrain& terrain, int otherFiles) {
  return mostFiles(terrain.heights.samples) - otherFiles -
         int(terrain.heights.tiles.size() + terrain.drape.tiles.size() + terrain.masks.tiles.size());
}

bool fitTiles(world::Pyramid& pyramid, int files) {
  // The format's largest tile, and the most values in one that the renderer's buffers have room for.
  constexpr int kMostCells = 1024, kMostValues = 4 << 20;
  while (std::cmp_greater(pyramid.totalTiles(), std::max(files, 1))) {
    const int cells = 2 * pyramid.tileCells;
    if (cells > kMostCells || cells * cells * pyramid.channels > kMostValues) return false;
    pyramid.tileCells = cells;
  }
  return true;
}

}  // namespace farfield::builder
