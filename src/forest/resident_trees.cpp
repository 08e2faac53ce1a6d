#include "forest/resident_trees.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/sort.h"

namespace farfield::forest {
namespace {

// What a frame may spend on placing: far trees, for which the canopy stands in well; near ones, as after a teleport,
// or any while the eye is still; and any while the site first loads.
constexpr size_t kFarNanoseconds = 400'000, kNearNanoseconds = 1'200'000, kLoadingNanoseconds = 12'000'000;
// Places that are tried again in a frame after edits: about 1.5 ms in WebAssembly. While a brush moves, the frame has
// its stroke to pay for too, and most of them will soon be stale again.
constexpr size_t kStaleCandidates = 4096, kStaleCandidatesUnderBrush = 1024;
// Coarser than any resolution that is wanted, yet finite, so that the reach does not shrink while a block has it.
constexpr float kCoarsest = std::numeric_limits<float>::max();
constexpr float kNearUrgency = 0.12f;
// Bounds the planning for a tiny pixel_error or spacing. A dense stand fills the pool before this.
constexpr double kMostBlocksOut = 40;

uint64_t keyOf(uint32_t grid, ivec2 at) { return uint64_t(grid) << 56 | uint64_t(at.y) << 28 | uint64_t(at.x); }

bool holds(uint32_t speciesBits, uint32_t species) { return ((speciesBits >> species) & 1U) != 0; }

}  // namespace

ResidentTrees::ResidentTrees(gpu::Device& device, stream::Site& site)
    : site_(site),
      grids_(blockGridsOf(site.manifest())),
      pool_(device, site.manifest().species, pagesNeeded(site.manifest(), grids_)),
      radii_(grids_.size()),
      nearest_(site.manifest().species.size()),
      slack_(64) {
  for (const BlockGrid& grid : grids_) slack_ = std::min(slack_, grid.blockSize / 3);
}

gpu::Scope ResidentTrees::update(gpu::Frame& frame, const std::vector<float>& reaches) {
  moved_ = glm::distance(frame.view.eye, plannedEye_);
  const bool edited = site_.edits() != nullptr;
  if (std::exchange(edited_, edited) != edited || moved_ > slack_ || reaches != wantedReaches_) {
    wantedReaches_ = reaches;
    plan(frame.view);
  }
  if (recovered_ != site_.recovered()) takeUpAgain();
  placeStale(frame.immediate);
  placeWanted(frame.immediate, std::exchange(lastEye_, frame.view.eye) == frame.view.eye);
  return pool_.upload();
}

float ResidentTrees::reach(uint32_t species) const {
  // A listed species also has a stand, which comes first and holds only what edits have sown.
  const auto grid =
      std::find_if(grids_.rbegin(), grids_.rend(), [&](const BlockGrid& g) { return holds(g.species, species); });
  if (grid == grids_.rend()) return 0;
  const float share = std::min(present_ < wanted_.size() ? wanted_[present_].urgency : 1, cutOff_);
  // While the plan is whole, its slack covers the eye's movement, and the reach holds still.
  const auto lost = float(share < 1 ? moved_ : slack_);
  return std::clamp(share * radii_[size_t(grids_.rend() - grid) - 1] - lost, 0.0f, wantedReaches_[species]);
}

float ResidentTrees::nearest(uint32_t species) const { return std::max(nearest_[species] - float(moved_), 0.0f); }

// Ground detail of this size changes a height by less than a pixel. Steps of four keep blocks from being placed often.
float ResidentTrees::resolutionAt(double distance, const View& view) const {
  const world::Terrain& terrain = site_.manifest().terrain;
  double finest = terrain.detail.strength > 0 ? 0 : std::min(terrain.heights.spacing.x, terrain.heights.spacing.y);
  if (terrain.masks) finest = std::min(finest, terrain.masks.spacing.x);
  for (const double resolution : {4 * world::kRuleResolution, world::kRuleResolution, 3.0, 0.75}) {
    if (resolution < world::kRuleResolution && resolution < finest) break;
    if (resolution <= 8 * distance / view.focal) return float(resolution);
  }
  return 0;
}

void ResidentTrees::plan(const View& view) {
  ++plans_;
  plannedEye_ = view.eye;
  plannedTop_ = site_.manifest().heightRange().y;
  moved_ = 0;
  done_ = present_ = 0;
  cutOff_ = INFINITY;
  wanted_.clear();
  std::ranges::fill(nearest_, INFINITY);
  for (uint32_t grid = 0; grid < grids_.size(); ++grid) planGrid(grid, view);
  sortCompactly(wanted_, {}, &Wanted::urgency);
  for (size_t i = 0; i < wanted_.size(); ++i) wanted_[i].block->wanted = i;
  std::erase_if(blocks_, [&](const auto& entry) {
    if (entry.second.lastPlan != plans_) pool_.remove(entry.second.pages);
    return entry.second.lastPlan != plans_;
  });
}

void ResidentTrees::planGrid(uint32_t index, const View& view) {
  const world::Manifest& manifest = site_.manifest();
  const BlockGrid& grid = grids_[index];
  if (grid.stand && grid.stand->onlySown && !edited_) return;
  double radius = 0, tallest = 0;
  for (uint32_t i = 0; i < manifest.species.size(); ++i) {
    if (!holds(grid.species, i)) continue;
    radius = std::max<double>(radius, wantedReaches_[i]);
    tallest = std::max<double>(tallest, manifest.species[i].height * manifest.species[i].scale.y);
  }
  const double above = std::max(view.eye.y - manifest.heightRange().y - tallest, 0.0);
  radius = std::min(radius, glm::length(dvec2(kMostBlocksOut * grid.blockSize, above))) + slack_;
  radii_[index] = float(radius);

  const dvec2 centre = (xz(view.eye) - grid.origin) / grid.blockSize;
  const double out = std::sqrt(std::max(radius * radius - above * above, 0.0)) / grid.blockSize;
  const ivec2 first = glm::clamp(glm::floor(centre - out), dvec2(0), dvec2(grid.blocks));
  const ivec2 last = glm::clamp(glm::ceil(centre + out), dvec2(0), dvec2(grid.blocks));
  for (int y = first.y; y < last.y; ++y) {
    for (int x = first.x; x < last.x; ++x) {
      const double distance = glm::length(dvec2(grid.distance(xz(view.eye), {x, y}), above));
      if (distance >= radius || grid.candidates(manifest, {x, y}) == 0) continue;
      Block& block = blocks_[keyOf(index, {x, y})];
      block.lastPlan = plans_;
      wanted_.push_back({float(distance / radius), resolutionAt(distance - slack_, view), index, {x, y}, &block});
      noteNearest(wanted_.back());
    }
  }
}

void ResidentTrees::noteNearest(const Wanted& wanted) {
  const Block& block = *wanted.block;
  if (block.species == 0) return;
  const double rise = plannedEye_.y - glm::clamp<double>(plannedEye_.y, block.altitudes.x, block.altitudes.y);
  const auto distance = float(glm::length(dvec2(grids_[wanted.grid].distance(xz(plannedEye_), wanted.at), rise)));
  for (uint32_t i = 0; i < nearest_.size(); ++i) {
    if (holds(block.species, i)) nearest_[i] = std::min(nearest_[i], distance);
  }
}

void ResidentTrees::takeUpAgain() {
  for (auto& [key, block] : blocks_) {
    if (std::exchange(block.givenUp, false)) block.resolution = kCoarsest;
  }
  done_ = 0;
  recovered_ = site_.recovered();
}

void ResidentTrees::refresh(const world::Change& change) {
  if ((change.kinds & (world::kEditsHeights | world::kEditsPlants)) == 0) return;
  justEdited_ = true;
  if ((change.kinds & world::kEditsRules) != 0) grids_ = blockGridsOf(site_.manifest());
  // The ground may have risen into reach.
  if (plannedEye_.y > plannedTop_ && site_.manifest().heightRange().y > plannedTop_ + slack_) plannedEye_.y = INFINITY;
  for (const Wanted& wanted : wanted_) {
    const BlockGrid& grid = grids_[wanted.grid];
    const dvec2 low = grid.origin + dvec2(wanted.at) * grid.blockSize,
                rim(world::kEditedSlopeStep + (grid.stand ? grid.stand->spacing : 0));
    if (!std::isfinite(wanted.block->resolution) ||
        !world::overlap(world::widened({low, low + grid.blockSize}, rim), change.region))
      continue;
    if (!std::exchange(wanted.block->stale, true)) stale_.push_back(keyOf(wanted.grid, wanted.at));
  }
}

size_t ResidentTrees::place(size_t index, std::vector<world::Tree>& trees) {
  const Wanted wanted = wanted_[index];
  const BlockGrid& grid = grids_[wanted.grid];
  const bool placed = grid.place(site_, wanted.at, wanted.resolution, trees);
  if (placed && !store(index, trees)) {
    cutOff_ = std::min(cutOff_, wanted.urgency);
    wanted_.resize(index);
    done_ = std::min(done_, index);
    present_ = std::min(present_, index);
  } else if (placed || site_.idle()) {
    // With nothing under way, a missing file has run out of retries, and the site has reported it.
    wanted.block->resolution = wanted.resolution;
    wanted.block->givenUp = !placed;
  }
  return grid.cost(site_.manifest(), wanted.at, wanted.resolution, trees.size());
}

void ResidentTrees::placeStale(bool immediate) {
  std::vector<world::Tree> trees;
  const size_t budget = std::exchange(justEdited_, false) ? kStaleCandidatesUnderBrush : kStaleCandidates;
  for (size_t work = 0; !stale_.empty() && (immediate || work < budget); stale_.pop_front()) {
    const auto found = blocks_.find(stale_.front());
    if (found == blocks_.end() || !std::exchange(found->second.stale, false)) continue;
    Block& block = found->second;
    if (block.wanted >= wanted_.size() || wanted_[block.wanted].block != &block) continue;
    // If a tile is late, it waits its turn with the others.
    block.resolution = kCoarsest;
    work += grids_[wanted_[block.wanted].grid].candidates(site_.manifest(), wanted_[block.wanted].at);
    place(block.wanted, trees);
    if (block.resolution == kCoarsest) done_ = std::min(done_, block.wanted);
  }
}

void ResidentTrees::placeWanted(bool immediate, bool still) {
  std::vector<world::Tree> trees;
  size_t work = 0;
  const auto absent = std::find_if(wanted_.begin() + std::ptrdiff_t(present_), wanted_.end(),
                                   [](const Wanted& wanted) { return !std::isfinite(wanted.block->resolution); });
  const bool nearAbsent = absent != wanted_.end() && absent->urgency < kNearUrgency;
  const size_t budget = !everSettled_ ? kLoadingNanoseconds : nearAbsent || still ? kNearNanoseconds : kFarNanoseconds;
  for (size_t i = done_; i < wanted_.size() && (immediate || work < budget); ++i) {
    if (wanted_[i].block->resolution > wanted_[i].resolution) work += place(i, trees);
  }
  while (done_ < wanted_.size() && wanted_[done_].block->resolution <= wanted_[done_].resolution) ++done_;
  while (present_ < wanted_.size() && std::isfinite(wanted_[present_].block->resolution)) ++present_;
  everSettled_ = everSettled_ || (settled() && site_.idle());
}

bool ResidentTrees::store(size_t wanted, std::span<const world::Tree> trees) {
  Block& block = *wanted_[wanted].block;
  const auto drop = [&](Block& dropped) {
    pool_.remove(dropped.pages);
    dropped = {.lastPlan = dropped.lastPlan, .wanted = dropped.wanted};
  };
  drop(block);
  while (pool_.freePages() < TreePool::pagesFor(trees.size())) {
    if (wanted + 1 == wanted_.size()) return false;
    drop(*wanted_.back().block);
    cutOff_ = wanted_.back().urgency;
    wanted_.pop_back();
    present_ = std::min(present_, wanted_.size());
    done_ = std::min(done_, wanted_.size());
  }
  block.pages = pool_.add(trees);
  block.altitudes = {INFINITY, -INFINITY};
  for (const world::Tree& tree : trees) {
    const auto y = float(tree.position.y);
    block.species |= 1U << tree.species;
    block.altitudes = {std::min(block.altitudes.x, y), std::max(block.altitudes.y, y)};
  }
  noteNearest(wanted_[wanted]);
  return true;
}

}  // namespace farfield::forest
