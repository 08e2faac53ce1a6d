#pragma once

#include "farfield/source.h"
#include "world/pyramid.h"

namespace farfield::world {

/// Compresses any grid of integers without loss. It suits smooth ones best.
Bytes encodeGrid(std::span<const int32_t> values, int width);
Result<std::vector<int32_t>> decodeGrid(std::span<const uint8_t> bytes, ivec2 size);

inline int tileSide(const Pyramid& pyramid) { return pyramid.tileCells + 1 + 2 * Tile::kApron; }

/// A value is stored as a level: a whole number of the pyramid's steps.
inline int32_t levelOf(const Pyramid& pyramid, float value) {
  const double steps = glm::clamp((value - pyramid.offset) * (1 / pyramid.step), -5e8, 5e8);
  return int32_t(steps + std::copysign(0.5, steps));
}
inline float valueOf(const Pyramid& pyramid, int32_t level) { return float(pyramid.offset + level * pyramid.step); }

/// A tile's levels, in the order of Tile::values.
Bytes encodeLevels(std::span<const int32_t> levels, int side);
Result<std::vector<int32_t>> decodeLevels(const Pyramid& pyramid, std::span<const uint8_t> bytes);

/// Rounds the values to the pyramid's step.
Bytes encodeTile(const Pyramid& pyramid, const Tile& tile);
Result<Tile> decodeTile(const Pyramid& pyramid, std::span<const uint8_t> bytes);

}  // namespace farfield::world
