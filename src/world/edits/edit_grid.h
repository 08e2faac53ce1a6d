#pragma once

#include "world/grid.h"

namespace farfield::world {

constexpr int kEditTileShift = 5, kEditTileCells = 1 << kEditTileShift;
/// The samples that a tile holds: its own, and an apron for the cubic filter.
constexpr Box kEditTileSamples{ivec2(-1), ivec2(kEditTileCells + 2)};

inline bool overlap(const Region& a, const Region& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}
inline Region widened(const Region& region, dvec2 by) { return {region.low - by, region.high + by}; }
inline Region hullOf(const Region& a, const Region& b) { return {glm::min(a.low, b.low), glm::max(a.high, b.high)}; }
inline bool segmentTouches(dvec2 a, dvec2 b, const Region& region) {
  if (!overlap({glm::min(a, b), glm::max(a, b)}, region)) return false;
  const dvec2 normal(a.y - b.y, b.x - a.x);
  return std::abs(glm::dot(normal, (region.low + region.high) / 2.0 - a)) <=
         glm::dot(glm::abs(normal), region.size() / 2.0);
}

/// The quadtree that edits are kept in. Its levels are those of the heights, continued far below the source.
struct EditGrid {
  explicit EditGrid(const Pyramid& heights);

  dvec2 origin, spacing;
  /// Of level 0.
  ivec2 cells;
  /// One tile of `top` covers the world.
  int top = 0, finest = 0;
  /// Its tiles, which are about a kilometre wide, hold the features exactly. Coarser ones hold them simplified.
  int featureLevel = 0;
  /// Its cells, which are from a quarter to half a metre wide, are those that volumes are meshed in.
  int volumeLevel = 0;

  [[nodiscard]] static double scaleOf(int level) {
    return level >= 0 ? double(int64_t(1) << level) : 1 / double(int64_t(1) << -level);
  }
  [[nodiscard]] dvec2 cellSize(int level) const { return spacing * scaleOf(level); }
  [[nodiscard]] double cellWidth(int level) const { return std::max(spacing.x, spacing.y) * scaleOf(level); }
  /// The coarsest level whose cells are at most this wide, or else the finest.
  [[nodiscard]] int levelOfWidth(double metres) const;

  [[nodiscard]] Box cellsAt(int level) const { return Box{ivec2(0), cells}.coarsened(level); }
  [[nodiscard]] Box tilesAt(int level) const { return cellsAt(level).coarsened(kEditTileShift); }
  [[nodiscard]] dvec2 positionOf(int level, dvec2 sample) const { return origin + sample * cellSize(level); }
  [[nodiscard]] Region regionOf(int level, const Box& box) const {
    return {positionOf(level, box.low), positionOf(level, box.high)};
  }
  [[nodiscard]] Region regionOf(TileKey key) const {
    return regionOf(key.level, Box{key.at, key.at + 1}.coarsened(-kEditTileShift));
  }
  /// The samples of a level that lie in a region, as far as tiles hold them.
  [[nodiscard]] Box samplesIn(int level, const Region& region) const;
  /// The tiles that hold any of these samples.
  [[nodiscard]] Box tilesHolding(int level, const Box& samples) const;

  /// Orders tiles from the top level down, and each level along a Z curve.
  [[nodiscard]] uint64_t codeOf(TileKey key) const;
  /// Nothing for a code of no tile.
  [[nodiscard]] std::optional<TileKey> keyOf(uint64_t code) const;
};

}  // namespace farfield::world
