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

Result<Tile> decodeTile(const Pyramid& pyramid, std::span<const uint8_t> bytes);

class GridDecoder;

/// Decodes a tile a band of rows at a time, so that the work can be spread over frames.
class TileDecoder {
 public:
  static constexpr int kBandRows = 32;

  /// The pyramid must outlive it.
  static Result<TileDecoder> open(const Pyramid& pyramid, std::span<const uint8_t> bytes);

  /// Appends the next rows to a tile that was empty at first.
  Status decodeBand(Tile& tile);
  [[nodiscard]] bool finished() const { return channels_.empty(); }

 private:
  const Pyramid* pyramid_ = nullptr;
  /// Those that are still to come.
  std::vector<std::shared_ptr<GridDecoder>> channels_;
};

}  // namespace farfield::world
