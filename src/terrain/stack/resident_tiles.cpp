#include "terrain/stack/resident_tiles.h"

#include <algorithm>
#include <bit>

namespace farfield::terrain {
namespace {

constexpr int kAdmissionsPerFrame = 2;
/// In cells. The gap between the two keeps a camera that paces to and fro from loading a tile again and again.
constexpr int kPrefetchMargin = 16, kKeepMargin = 64;
/// Metres in one frame.
constexpr double kShortestJump = 300;
constexpr float kQuickestMorph = 0.25f, kSlowestMorph = 2, kPixelsPerMorphStep = 0.4f;

world::Tile everyOtherSample(const world::Tile& finer, int channels) {
  constexpr int kApron = world::Tile::kApron;
  const auto source = [&](int i) { return std::clamp(2 * (i - kApron), -kApron, finer.side - 1 - kApron); };
  world::Tile tile{.side = finer.side};
  tile.values.reserve(finer.values.size());
  for (int channel = 0; channel < channels; ++channel) {
    Box{ivec2(0), ivec2(tile.side)}.forEach(
        [&](ivec2 at) { tile.values.push_back(finer.at(source(at.x), source(at.y), channel)); });
  }
  return tile;
}

}  // namespace

ResidentTiles::ResidentTiles(stream::Site& site, const world::Pyramid& pyramid)
    : site_(site), pyramid_(pyramid), storedLevels_(pyramid.levels()) {
  for (int level = 0;; ++level) {
    const ivec2 count = pyramid.tileCount(level), cells = cellsOf(pyramid, level).high;
    levels_.push_back({count, std::vector<Resident*>(size_t(count.x) * size_t(count.y))});
    if (std::max(cells.x, cells.y) <= kTopCells) break;
  }
}

std::shared_ptr<const world::Tile> ResidentTiles::tile(const world::Pyramid& /*pyramid*/, world::TileKey key) {
  const Resident* resident = find(key);
  return resident ? resident->tile : nullptr;
}

int ResidentTiles::mostMorphing() const {
  return std::clamp((1 << 20) / (pyramid_.tileCells * pyramid_.tileCells * pyramid_.channels), 6, 16);
}

Box ResidentTiles::tilesTouching(int level, const Box& cells) const {
  return cells.coarsened(std::countr_zero(uint32_t(pyramid_.tileCells))).within({ivec2(0), levels_[level].count});
}

Bounds ResidentTiles::boundsOf(world::TileKey key, const View& view) const {
  const dvec2 size = pyramid_.spacing * double(pyramid_.tileCells << key.level);
  const dvec2 low = pyramid_.origin + dvec2(key.at) * size, high = low + size;
  const world::TileRecord& record =
      holdsHeights() ? pyramid_.record(key) : site_.manifest().terrain.heights.tiles.back();
  return {dvec3(low.x, record.low, low.y) - view.eye, dvec3(high.x, record.high, high.y) - view.eye};
}

bool ResidentTiles::jumpedTo(const Bounds& bounds, const View& view) const {
  const double moved = glm::distance(view.eye, lastEye_);
  return moved > kShortestJump &&
         8 * glm::length(bounds.nearest()) < std::min<double>(moved, bounds.high.x - bounds.low.x);
}

Resident& ResidentTiles::admit(world::TileKey key, std::shared_ptr<const world::Tile> tile, float error) {
  Resident& resident = *residents_.emplace_back(std::make_unique<Resident>(Resident{key, std::move(tile), 0, error}));
  if (holdsHeights()) {
    const ivec2 cells = cellsOf(pyramid_, key.level).high - key.at * pyramid_.tileCells;
    resident.relief = ReliefMap(*resident.tile, glm::min(cells, pyramid_.tileCells));
  }
  slot(key) = &resident;
  return resident;
}

void ResidentTiles::admitTop(const std::shared_ptr<const world::Tile>& tile) {
  const Resident* finer = &admit({storedLevels_ - 1}, tile, pyramid_.tiles.back().error);
  for (int level = storedLevels_; level <= topLevel(); ++level) {
    finer = &admit({level}, std::make_shared<world::Tile>(everyOtherSample(*finer->tile, pyramid_.channels)),
                   finer->error + finer->relief.whole().bend / 2);
  }
}

void ResidentTiles::admitArrivals(const gpu::Frame& frame, const Sight& sight, std::span<const Box> cells, int finest) {
  const auto morphing = std::ranges::count_if(residents_, [](const auto& resident) { return resident->share < 1; });
  int room = std::min(kAdmissionsPerFrame, mostMorphing() - int(morphing));
  for (int level = storedLevels_ - 2; level >= finest; --level) {
    tilesTouching(level, cells[level].grown(kPrefetchMargin)).forEach([&](ivec2 at) {
      const world::TileKey key{level, at};
      if (find(key)) {
        site_.tile(pyramid_, key, stream::kLater);  // So that the site counts it in its budget.
        return;
      }
      // A tile matters by how large its cells look, which puts it after its parent.
      const Bounds bounds = boundsOf(key, frame.view);
      const float remoteness = glm::length(bounds.nearest()) / (bounds.high.x - bounds.low.x);
      const float rank = std::min(remoteness, 4.0f) - 0.2f * float(level) + (sight.sees(bounds) ? -2.0f : 4.0f);
      auto tile = site_.tile(pyramid_, key, stream::kVisibleDetail + rank);
      if (!tile || !ready()) return;
      const bool atOnce = jumpedTo(bounds, frame.view);
      if (!atOnce && !find(key.parent()) && !site_.failed(pyramid_, key.parent())) return;
      if (atOnce || frame.immediate || room-- > 0) {
        admit(key, std::move(tile), pyramid_.record(key).error);
      } else {
        settled_ = false;
      }
    });
  }
}

float ResidentTiles::morphStep(const Resident& resident, const gpu::Frame& frame, const Sight& sight) const {
  if (frame.immediate || resident.key.level >= storedLevels_ - 1) return 1;
  const Bounds bounds = boundsOf(resident.key, frame.view);
  if (!sight.sees(bounds) || jumpedTo(bounds, frame.view)) return 1;
  // Bounded below for a clock that stands still, and above for a host that has been resting.
  const auto elapsed = float(std::clamp(frame.seconds - lastSeconds_, 1.0 / 240, resident.share > 0 ? 1e3 : 1.0 / 60));
  const float change = holdsHeights() ? pyramid_.record(resident.key.parent()).error : 0;
  const float pixels = change * frame.view.focal / std::max(glm::length(bounds.nearest()), 1.0f);
  return std::clamp(kPixelsPerMorphStep / std::max(pixels, 1e-3f), elapsed / kSlowestMorph, elapsed / kQuickestMorph);
}

std::vector<world::TileKey> ResidentTiles::update(const gpu::Frame& frame, std::span<const Box> cells, int finest) {
  changes_ += std::erase_if(residents_, [&](const auto& resident) {
    const world::TileKey key = resident->key;
    if (key.level >= storedLevels_ - 1) return false;
    if (key.level + 1 >= finest && tilesTouching(key.level, cells[key.level].grown(kKeepMargin)).contains(key.at)) {
      return false;
    }
    slot(key) = nullptr;
    return true;
  });

  settled_ = true;
  const Sight sight(frame.view);
  const auto top = site_.tile(pyramid_, {storedLevels_ - 1}, stream::kFirstPicture + (holdsHeights() ? 0.0f : 1.0f));
  if (top && !ready()) admitTop(top);
  admitArrivals(frame, sight, cells, finest);

  std::vector<world::TileKey> changed;
  for (const auto& resident : residents_) {
    if (resident->share == 1) continue;
    resident->share = std::min(resident->share + morphStep(*resident, frame, sight), 1.0f);
    settled_ &= resident->share == 1;
    changed.push_back(resident->key);
  }
  changes_ += changed.size();
  lastSeconds_ = frame.seconds;
  lastEye_ = frame.view.eye;
  return changed;
}

}  // namespace farfield::terrain
