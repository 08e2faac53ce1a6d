#pragma once

#include "farfield/source.h"
#include "world/pyramid.h"

namespace farfield::world {

/// Compresses any grid of integers without loss. It suits smooth ones best.
Bytes encodeGrid(std::span<const int32_t> values, int width);
Result<std::vector<int32_t>> decodeGrid(std::span<const uint8_t> bytes, ivec2 size);

/// Rounds the values to the pyramid's step.
Bytes encodeTile(const Pyramid& pyramid, const Tile& tile);
Result<Tile> decodeTile(const Pyramid& pyramid, std::span<const uint8_t> bytes);

}  // namespace farfield::world
