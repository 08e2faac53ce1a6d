#pragma once

#include <deque>
#include <unordered_map>

#include "forest/block_grid.h"
#include "forest/tree_pool.h"

namespace farfield::forest {

/// Keeps the trees around the eye placed and on the GPU: nearest first, a frame's worth at a time, and as far out as
/// the pool has room. The work depends on how fast the eye moves, not on how many trees the world has.
class ResidentTrees {
 public:
  ResidentTrees(gpu::Device& device, stream::Site& site);

  /// Each species is wanted out to its distance in `reaches`. Gives the buffers of tree.wgsl.
  gpu::Scope update(gpu::Frame& frame, const std::vector<float>& reaches);

  /// Places the trees there again, over the next frames.
  void refresh(const world::Change& change);

  /// The distance within which every tree of the species is on the GPU, and wanted.
  [[nodiscard]] float reach(uint32_t species) const;
  /// At most the distance to the species' nearest tree.
  [[nodiscard]] float nearest(uint32_t species) const;
  [[nodiscard]] const TreePool& pool() const { return pool_; }
  [[nodiscard]] bool settled() const {
    return done_ == wanted_.size() && stale_.empty() && recovered_ == site_.recovered();
  }

 private:
  struct Block {
    TreePool::Pages pages;
    /// Infinite until it is placed.
    float resolution = INFINITY;
    uint32_t species = 0;
    /// The altitudes of its trees' feet.
    vec2 altitudes{0};
    uint32_t lastPlan = 0;
    /// A file that it needs has failed, so it is bare or coarser than `resolution` says.
    bool givenUp = false;
    /// It is in `stale_`.
    bool stale = false;
    /// Its place in `wanted_`.
    size_t wanted = 0;
  };
  struct Wanted {
    /// Its distance as a share of the grid's radius.
    float urgency;
    float resolution;
    uint32_t grid;
    ivec2 at;
    Block* block;
  };

  [[nodiscard]] float resolutionAt(double distance, const View& view) const;
  void plan(const View& view);
  void planGrid(uint32_t index, const View& view);
  void takeUpAgain();
  /// Gives the work that it took.
  size_t place(size_t wanted, std::vector<world::Tree>& trees);
  void placeStale(bool immediate);
  void placeWanted(bool immediate, bool still);
  /// False when only nearer blocks could make room.
  bool store(size_t wanted, std::span<const world::Tree> trees);
  void noteNearest(const Wanted& wanted);

  stream::Site& site_;
  std::vector<BlockGrid> grids_;
  TreePool pool_;
  std::unordered_map<uint64_t, Block> blocks_;

  /// The keys of blocks that edits have changed, in that order, so that none starves under a brush.
  std::deque<uint64_t> stale_;

  /// Most urgent first. All before `done_` are as wanted, and all before `present_` are on the GPU in some form.
  std::vector<Wanted> wanted_;
  size_t done_ = 0, present_ = 0;
  /// The urgency from which blocks did not fit the pool.
  float cutOff_ = INFINITY;
  std::vector<float> radii_;
  std::vector<float> nearest_;

  bool everSettled_ = false, edited_ = false, justEdited_ = false;
  uint32_t plans_ = 0;
  /// The site's count of recovered files when blocks were last taken up again.
  uint32_t recovered_ = 0;
  dvec3 plannedEye_{0}, lastEye_{0};
  /// The highest ground at the time of the plan.
  float plannedTop_ = 0;
  std::vector<float> wantedReaches_;
  /// How far the eye may move before the next plan, and how far it has.
  double slack_ = 0, moved_ = 0;
};

}  // namespace farfield::forest
