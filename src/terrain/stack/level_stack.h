#pragma once

#include "terrain/edits/edit_tables.h"
#include "terrain/stack/plan.h"
#include "terrain/stack/resident_tiles.h"
#include "terrain/stack/stack.layout.h"
#include "terrain/stack/tile_pool.h"
#include "terrain/stack/window.h"

namespace farfield::terrain {

/// One pyramid on the GPU: for each level, a window that follows the eye. Every texel has a value whatever has
/// arrived, since a missing tile's are made from the coarser level; so nothing that reads it deals with streaming.
class LevelStack {
 public:
  LevelStack(gpu::Device& device, stream::Site& site, const world::Pyramid& pyramid);

  /// Levels that are too fine to show from `nearestGround` metres away are left out. `revised` is what edits have
  /// done since the last call. Adds all that differs from the last frame to `changed`.
  void update(gpu::Frame& frame, const StackPlan& plan, float nearestGround, std::span<const world::Change> revised,
              std::vector<world::Change>& changed);
  /// Appends its levels to `stacks`, where `count` are in use.
  wgsl::StackShape describe(const View& view, wgsl::GroundStacks& stacks, int& count) const;

  /// Until then nothing is filled.
  [[nodiscard]] bool ready() const { return tiles_.ready() && compiled_; }
  [[nodiscard]] const world::Pyramid& pyramid() const { return pyramid_; }
  [[nodiscard]] const StackPlan& plan() const { return plan_; }
  [[nodiscard]] ResidentTiles& tiles() { return tiles_; }
  [[nodiscard]] const ResidentTiles& tiles() const { return tiles_; }
  /// Null unless the plan has them.
  [[nodiscard]] EditTables* edits() const { return edits_.get(); }
  /// Where edits have changed the heights in the last update.
  [[nodiscard]] std::span<const Outdated> outdated() const { return outdated_; }
  [[nodiscard]] const Window& window(int level) const { return levels_[level - plan_.finestLevel].samples; }
  /// See StackShape::finest.
  [[nodiscard]] float finestShown() const { return finestShown_; }
  /// Levels that are near enough to show are still left out.
  [[nodiscard]] bool withholding() const { return withholding_; }
  [[nodiscard]] uint64_t revision() const { return revision_; }
  [[nodiscard]] const gpu::Buffer& heights() const { return heights_; }
  /// Normals for a pyramid of heights; otherwise its channels, four to a layer.
  [[nodiscard]] const gpu::Texture& texture() const { return texture_; }

 private:
  /// Pieces of one dispatch.
  struct Batch {
    uvec2 pieces{0};
    uint32_t groups = 0;
  };
  struct Level {
    int number;
    /// Of the heights or the paint.
    Window samples;
    std::optional<Window> normals;
    /// Where its heights begin in their buffer, and those of the source alone, from which finer levels are made.
    uint32_t start = 0, uneditedStart = 0;
    /// One view for each group of channels; none for a level without a texture.
    std::vector<gpu::Texture> layers;
    Batch sampleBatch, normalBatch;

    void mark(const Box& texels);
    [[nodiscard]] wgsl::StackLevel described(vec2 eye = vec2(0)) const {
      return {eye, samples.origin(), start, samples.side()};
    }
  };

  [[nodiscard]] bool holdsHeights() const { return &pyramid_ == &terrain_.heights; }
  [[nodiscard]] world::EditKinds kinds() const {
    return holdsHeights() ? world::kEditsHeights : world::kEditsPaint | world::kEditsPlants;
  }
  [[nodiscard]] int groups() const { return divideRoundingUp(pyramid_.channels, 4); }
  [[nodiscard]] const Level& level(int number) const { return levels_[number - plan_.finestLevel]; }
  [[nodiscard]] Level& level(int number) { return levels_[number - plan_.finestLevel]; }
  void allocate(const StackPlan& plan);
  /// Sets `finestShown_`, to `wanted` as far as levels have been filled, and gives the finest to hold.
  int showDownTo(float wanted);
  void markChanged(world::TileKey key);
  void updateEdits(std::span<const world::Change> revised, std::vector<world::Change>& changed);
  /// Marks the levels that are computed from these texels of level 0.
  void markComputed(const Box& texels);
  /// The texels that a tile supplies, which at the world's edge include those beyond it.
  [[nodiscard]] Box texelsOf(world::TileKey key) const;
  void addPiece(Batch& batch, const Box& blocks, wgsl::StackPiece piece = {});
  void addSamplePieces(Level& level, const Box& blocks);
  /// Lists what is marked in `pieces_`, and asks the pool for the samples that it reads.
  void listPieces();
  /// Gives what fill.wgsl needs for those pieces.
  gpu::Scope upload();
  /// The heights' kernel is the one that takes long to compile.
  bool prepare(gpu::Frame& frame);
  void fill(gpu::Frame& frame, gpu::ComputePass& pass, const gpu::Scope& scope, const Level& level) const;

  gpu::Device& device_;
  stream::Site& site_;
  const world::Terrain& terrain_;
  const world::Pyramid& pyramid_;
  ResidentTiles tiles_;
  TilePool pool_;
  std::unique_ptr<EditTables> edits_;
  std::vector<Outdated> outdated_;
  StackPlan plan_;
  /// From the finest.
  std::vector<Level> levels_;
  int firstWhole_ = 0, lastLayered_ = 0;
  float finestShown_ = 0;
  /// The finest computed level that is whole, or zero.
  int finestFilled_ = 0;
  bool withholding_ = false, compiled_ = false, begun_ = false;
  uint64_t revision_ = 0;
  std::vector<wgsl::StackPiece> pieces_;
  gpu::Buffer heights_, pieceBuffer_;
  gpu::Texture texture_, blank_;
  gpu::Sampler sampler_;
};

}  // namespace farfield::terrain
