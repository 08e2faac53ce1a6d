#include "world/pyramid.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace farfield::world {
namespace {

static_assert(std::endian::native == std::endian::little);

struct PackedTile {
  uint64_t hash;
  uint32_t bytes;
  float low, high, error;
};

bool isSound(const TileRecord& tile) {
  return tile.file && tile.low <= tile.high && tile.low >= -kMaxHeight && tile.high <= kMaxHeight && tile.error >= 0 &&
         std::isfinite(tile.error);
}

}  // namespace

Bytes packTileTable(std::span<const TileRecord> tiles) {
  Bytes table(tiles.size() * sizeof(PackedTile));
  for (size_t i = 0; i < tiles.size(); ++i) {
    const PackedTile packed{tiles[i].file.hash, tiles[i].file.bytes, tiles[i].low, tiles[i].high, tiles[i].error};
    std::memcpy(&table[i * sizeof packed], &packed, sizeof packed);
  }
  return table;
}

std::vector<TileRecord> unpackTileTable(std::span<const uint8_t> table) {
  std::vector<TileRecord> tiles(table.size() / sizeof(PackedTile));
  for (size_t i = 0; i < tiles.size(); ++i) {
    PackedTile packed{};
    std::memcpy(&packed, &table[i * sizeof packed], sizeof packed);
    tiles[i] = {{packed.hash, packed.bytes}, packed.low, packed.high, packed.error};
  }
  return tiles;
}

Status Pyramid::check() const {
  if (std::min(samples.x, samples.y) < 2 || std::max(samples.x, samples.y) > kMaxGridSide) {
    return fail("the number of samples is out of range");
  }
  if (tileCells < 32 || tileCells > 1024 || !std::has_single_bit(uint32_t(tileCells))) {
    return fail("the tile size is no power of two from 32 to 1024");
  }
  if (channels < 1 || channels > kMaxMasks) return fail("the number of channels is out of range");
  const Region area = extent();
  if (std::min(spacing.x, spacing.y) < 1e-4 || !(glm::length(area.low) + glm::length(area.high) < 1e8)) {
    return fail("the extent is out of range");
  }
  if (!(step > 0 && step <= kMaxHeight && std::abs(offset) <= kMaxHeight)) return fail("the step is out of range");
  if (tiles.size() != totalTiles() || !std::ranges::all_of(tiles, isSound)) return fail("the tile table is damaged");
  return {};
}

int Pyramid::levels() const {
  int level = 0;
  while (tileCount(level) != ivec2(1)) ++level;
  return level + 1;
}

size_t Pyramid::indexOf(TileKey key) const {
  size_t index = size_t(key.at.y) * size_t(tileCount(key.level).x) + size_t(key.at.x);
  for (int level = 0; level < key.level; ++level) index += size_t(tileCount(level).x) * size_t(tileCount(level).y);
  return index;
}

}  // namespace farfield::world
