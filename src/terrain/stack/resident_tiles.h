#pragma once

#include "gpu/frame.h"
#include "stream/site.h"
#include "terrain/sight.h"
#include "terrain/stack/grid.h"

namespace farfield::terrain {

struct Resident {
  world::TileKey key;
  std::shared_ptr<const stream::StreamedTile> tile;
  /// How much of what is drawn comes from this tile; the rest is the next coarser level, made smooth.
  float share = 0;
  /// For heights only; see TileRecord::error.
  float error = 0;
};

/// The tiles of one pyramid that are on screen or morphing in. As a TileSource it gives those, and asks for nothing.
class ResidentTiles final : public world::TileSource {
 public:
  /// Above the pyramid's top, levels are added until one is at most this many cells wide.
  static constexpr int kTopCells = 32;

  ResidentTiles(stream::Site& site, const world::Pyramid& pyramid);

  [[nodiscard]] int topLevel() const { return int(levels_.size()) - 1; }
  /// How many tiles may morph at once. Each costs an update of its texels in every frame.
  [[nodiscard]] int mostMorphing() const;
  [[nodiscard]] bool ready() const { return !residents_.empty(); }
  [[nodiscard]] bool settled() const { return settled_; }
  /// The eye has jumped, and the ground under it has not yet moved into place.
  [[nodiscard]] bool landing() const { return landing_; }
  /// The last update had no earlier picture to go on from: it was a still, a jump, or part of the first load.
  [[nodiscard]] bool fresh() const { return fresh_; }
  /// Grows whenever a tile comes, goes or changes its share.
  [[nodiscard]] uint64_t changes() const { return changes_; }
  [[nodiscard]] const Resident* find(world::TileKey key) const {
    const Level& level = levels_[key.level];
    return level.tiles[key.at.y * level.count.x + key.at.x];
  }
  std::shared_ptr<const world::Tile> tile(const world::Pyramid& pyramid, world::TileKey key) override;
  /// The tiles that these texels are taken from; beyond the world's edge, the outermost.
  [[nodiscard]] Box tilesSupplying(int level, const Box& texels) const;

  /// Brings in the tiles that touch `cells[level]`, for `finest` and up, and drops those that are well outside. Gives
  /// the tiles whose share has changed.
  std::vector<world::TileKey> update(const gpu::Frame& frame, std::span<const Box> cells, int finest);

 private:
  struct Level {
    ivec2 count;
    std::vector<Resident*> tiles;
  };

  Resident*& slot(world::TileKey key) {
    return levels_[key.level].tiles[key.at.y * levels_[key.level].count.x + key.at.x];
  }
  [[nodiscard]] bool holdsHeights() const { return &pyramid_ == &site_.manifest().terrain.heights; }
  [[nodiscard]] Box tilesTouching(int level, const Box& cells) const;
  [[nodiscard]] Bounds boundsOf(world::TileKey key, const View& view) const;
  /// How far the ground in view moves on screen over the whole of a tile's morph.
  [[nodiscard]] float morphPixels(const Resident& resident, const View& view, const Sight& sight) const;
  [[nodiscard]] float morphStep(const Resident& resident, const gpu::Frame& frame, const Sight& sight) const;
  /// The eye has just jumped to this tile, so there is no earlier picture of it to morph from.
  [[nodiscard]] bool jumpedTo(const Bounds& bounds, const View& view) const;
  Resident& admit(world::TileKey key, std::shared_ptr<const stream::StreamedTile> tile, float error);
  void admitTop(const std::shared_ptr<const stream::StreamedTile>& tile);
  void admitArrivals(const gpu::Frame& frame, const Sight& sight, std::span<const Box> cells, int finest);
  /// Asks for the tiles that the windows will soon reach, if the eye keeps its speed.
  void prefetch(const View& view, std::span<const Box> cells, int finest);

  stream::Site& site_;
  const world::Pyramid& pyramid_;
  int storedLevels_;
  std::vector<Level> levels_;
  std::vector<std::unique_ptr<Resident>> residents_;
  uint64_t changes_ = 0;
  double lastSeconds_ = 0;
  dvec3 lastEye_{0};
  bool settled_ = false, everSettled_ = false, landing_ = false, fresh_ = true;
};

}  // namespace farfield::terrain
