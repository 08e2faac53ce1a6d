#pragma once

#include "editor/tile_store.h"

/// Planes as whole tiles of floats, which is how they are worked on.
namespace farfield::editor {

using world::Channel, world::Plane, world::Sheet;

constexpr int kTileSide = world::kEditTileSamples.high.x - world::kEditTileSamples.low.x;
using Samples = std::array<float, size_t(kTileSide) * kTileSide>;

constexpr size_t indexOf(ivec2 sample) {
  return size_t((sample.y - world::kEditTileSamples.low.y) * kTileSide + sample.x - world::kEditTileSamples.low.x);
}

/// All ground that these samples of a tile have an effect on.
inline Region regionShapedBy(const world::EditGrid& grid, TileKey key, const Box& samples) {
  const ivec2 corner = key.at * world::kEditTileCells;
  return grid.regionOf(key.level, {corner + samples.low - 2, corner + samples.high + 1});
}

/// Zeros for no plane.
Samples samplesOf(const Plane* plane);

/// Replaces the samples in `box` of one channel by `values`, whose rows are `stride` apart. A plane keeps the smallest
/// box that holds its values, and one of zeros is dropped, so equal sheets are stored alike.
void writePlane(Sheet& sheet, Channel channel, const Box& box, const float* values, int stride);

/// The smallest box that holds all samples in which two sheets differ, and the kinds of those channels.
std::pair<Box, world::EditKinds> differenceOf(const Sheet& a, const Sheet& b);

}  // namespace farfield::editor
