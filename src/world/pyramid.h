#pragma once

#include <memory>
#include <vector>

#include "farfield/source.h"
#include "world/file_ref.h"

namespace farfield::world {

constexpr int kMaxGridSide = 1 << 18;
constexpr int kMaxMasks = 64;
/// In metres, above and below zero.
constexpr float kMaxHeight = 1e5f;

/// Level 0 is the finest. A tile of level k spans `tileCells << k` cells of level 0.
struct TileKey {
  int level = 0;
  ivec2 at{0};

  bool operator==(const TileKey&) const = default;
  [[nodiscard]] TileKey parent() const { return {level + 1, at / 2}; }
  /// Quarters count in rows from the north-west.
  [[nodiscard]] TileKey child(int quarter) const { return {level - 1, 2 * at + ivec2(quarter & 1, quarter >> 1)}; }
  [[nodiscard]] int quarter() const { return (at.x & 1) + 2 * (at.y & 1); }
};

struct TileRecord {
  FileRef file;
  /// Of the level-0 samples that the tile covers, in the first channel.
  float low = 0, high = 0;
  /// Heights only: how far the surface through this tile's samples is from the level-0 samples, at most.
  float error = 0;
};

Bytes packTileTable(std::span<const TileRecord> tiles);
std::vector<TileRecord> unpackTileTable(std::span<const uint8_t> table);

/// A grid of samples in tiles, at full resolution and at each half, down to the level that fits one tile.
/// Sample (i, j) of level k lies at `origin + (i, j) * spacing * 2^k`; j runs south. A coarser level of heights keeps
/// every other sample, so its samples lie on the true surface. One of masks or colours averages.
struct Pyramid {
  /// At level 0. Zero means that there is no such pyramid.
  ivec2 samples{0};
  dvec2 origin{0};
  dvec2 spacing{1};
  /// A power of two.
  int tileCells = 256;
  int channels = 1;
  /// Values are `offset` plus multiples of `step`.
  double step = 1.0 / 64, offset = 0;
  /// Level 0 first; within a level, rows from the north.
  std::vector<TileRecord> tiles;

  explicit operator bool() const { return samples.x > 0; }
  [[nodiscard]] Region extent() const { return {origin, origin + dvec2(samples - 1) * spacing}; }
  [[nodiscard]] ivec2 tileCount(int level) const { return ((samples - 2) / tileCells >> level) + 1; }
  [[nodiscard]] int levels() const;
  /// The tile's place in `tiles`.
  [[nodiscard]] size_t indexOf(TileKey key) const;
  [[nodiscard]] const TileRecord& record(TileKey key) const { return tiles[indexOf(key)]; }
  /// How many records `tiles` must hold.
  [[nodiscard]] size_t totalTiles() const { return indexOf({levels() - 1}) + 1; }
  [[nodiscard]] Status check() const;

  void fields(auto&& field) {
    field("samples", samples);
    field("origin", origin);
    field("spacing", spacing);
    field("tile_cells", tileCells);
    field("channels", channels);
    field("step", step);
    field("offset", offset);
    Bytes table = packTileTable(tiles);
    field("tiles", table);
    if (tiles.empty() && !table.empty()) tiles = unpackTileTable(table);
  }
};

/// The samples from -kApron to `tileCells + kApron` on both axes, so that a cubic filter never needs a neighbour.
/// Past the grid's edge they continue it.
struct Tile {
  static constexpr int kApron = 1;

  int side = 0;
  /// Channel by channel, then row by row. Metres for heights; 0 to 1 for masks and for sRGB colours.
  std::vector<float> values;

  [[nodiscard]] const float* address(int x, int y, int channel = 0) const {
    const int index = (channel * side + y + kApron) * side + x + kApron;
    return &values[size_t(index)];
  }
  [[nodiscard]] float at(int x, int y, int channel = 0) const { return *address(x, y, channel); }
};

class EditSource;

/// Where decoded tiles come from: a streaming cache in the renderer, the disk in the tools.
class TileSource {
 public:
  virtual ~TileSource() = default;
  /// Null while the tile is not at hand; asking makes it come. `pyramid` is a member of the site's manifest.
  virtual std::shared_ptr<const Tile> tile(const Pyramid& pyramid, TileKey key) = 0;
  /// Null for a world that has no edits.
  virtual EditSource* edits() { return nullptr; }
};

}  // namespace farfield::world
