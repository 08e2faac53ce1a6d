#pragma once

#include "terrain/stack/resident_tiles.h"
#include "terrain/stack/stack.layout.h"
#include "terrain/stack/tile_pool.h"
#include "terrain/stack/window.h"

namespace farfield::terrain {

/// The sizes of a stack. Sides are powers of two.
struct StackPlan {
  int side = 0;
  int finestLevel = 0;
  /// Levels finer than this have heights but no normals, and the narrow side.
  int finestLayered = 0;
  int narrowSide = 0;

  bool operator==(const StackPlan&) const = default;
};

/// One pyramid on the GPU: for each level, a window that follows the eye. Every texel has a value whatever has
/// arrived, since a missing tile's are made from the coarser level; so nothing that reads it deals with streaming.
class LevelStack {
 public:
  LevelStack(gpu::Device& device, stream::Site& site, const world::Pyramid& pyramid);

  /// Levels that are too fine to show from `nearestGround` metres away are left out.
  void update(gpu::Frame& frame, const StackPlan& plan, float nearestGround);
  /// Appends its levels to `stacks`, where `count` are in use.
  wgsl::StackShape describe(const View& view, wgsl::GroundStacks& stacks, int& count) const;

  [[nodiscard]] const world::Pyramid& pyramid() const { return pyramid_; }
  [[nodiscard]] const StackPlan& plan() const { return plan_; }
  [[nodiscard]] ResidentTiles& tiles() { return tiles_; }
  [[nodiscard]] const ResidentTiles& tiles() const { return tiles_; }
  [[nodiscard]] const Window& window(int level) const { return levels_[level - plan_.finestLevel].window; }
  /// See StackShape::finest.
  [[nodiscard]] float finestShown() const { return finestShown_; }
  [[nodiscard]] uint64_t revision() const { return revision_; }
  [[nodiscard]] const gpu::Buffer& heights() const { return heights_; }
  /// Normals for a pyramid of heights; otherwise its channels, four to a layer.
  [[nodiscard]] const gpu::Texture& texture() const { return texture_; }

 private:
  struct Level {
    int number;
    Window window;
    uint32_t start = 0;
    /// One view for each group of channels; none for a level without a texture.
    std::vector<gpu::Texture> layers;
    uint32_t firstBlock = 0, blockCount = 0;
  };

  [[nodiscard]] bool holdsHeights() const { return &pyramid_ == &terrain_.heights; }
  [[nodiscard]] int groups() const { return divideRoundingUp(pyramid_.channels, 4); }
  [[nodiscard]] const Level& level(int number) const { return levels_[number - plan_.finestLevel]; }
  void allocate(const StackPlan& plan);
  void markChanged(world::TileKey key);
  /// Lists the blocks to fill in `blocks_`, and uploads the tiles that they read. False if there are none.
  bool listBlocks();
  void fill(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, const Level& level) const;

  gpu::Device& device_;
  const world::Terrain& terrain_;
  const world::Pyramid& pyramid_;
  ResidentTiles tiles_;
  TilePool pool_;
  StackPlan plan_;
  /// From the finest.
  std::vector<Level> levels_;
  int firstWhole_ = 0, lastLayered_ = 0;
  float finestShown_ = 0;
  uint64_t revision_ = 0;
  gpu::Buffer heights_, blocks_;
  gpu::Texture texture_, blank_;
};

}  // namespace farfield::terrain
