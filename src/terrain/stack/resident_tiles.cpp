#include "terrain/stack/resident_tiles.h"

#include <algorithm>
#include <bit>

namespace farfield::terrain {
namespace {

/// Each tile that is admitted has to be uploaded.
constexpr int kSamplesAdmittedPerFrame = 2 * 256 * 256;
constexpr double kPrefetchFrames = 90;
/// In cells. The gap between the two keeps a camera that paces to and fro from loading a tile again and again.
constexpr int kPrefetchMargin = 16, kKeepMargin = 64;
/// Metres in one frame.
constexpr double kShortestJump = 300;
/// In seconds.
constexpr float kQuickestMorph = 0.25f, kSlowestMorph = 2;
constexpr float kPixelsPerMorphStep = 0.6f;
/// Ground that has further to go than this, as it has underfoot, cannot do so unnoticed, and had better be quick.
constexpr float kMostHiddenPixels = 400;

std::shared_ptr<stream::StreamedTile> everyOtherSample(const world::Tile& finer, int channels) {
  constexpr int kApron = world::Tile::kApron;
  const auto source = [&](int i) { return std::clamp(2 * (i - kApron), -kApron, finer.side - 1 - kApron); };
  auto tile = std::make_shared<stream::StreamedTile>();
  tile->side = finer.side;
  tile->values.reserve(finer.values.size());
  for (int channel = 0; channel < channels; ++channel) {
    Box{ivec2(0), ivec2(finer.side)}.forEach(
        [&](ivec2 at) { tile->values.push_back(finer.at(source(at.x), source(at.y), channel)); });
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

Box ResidentTiles::tilesSupplying(int level, const Box& texels) const {
  const Box tiles = texels.coarsened(std::countr_zero(uint32_t(pyramid_.tileCells)));
  const ivec2 count = levels_[level].count;
  return {glm::clamp(tiles.low, ivec2(0), count - 1), glm::clamp(tiles.high, ivec2(1), count)};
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

Resident& ResidentTiles::admit(world::TileKey key, std::shared_ptr<const stream::StreamedTile> tile, float error) {
  Resident& resident = *residents_.emplace_back(std::make_unique<Resident>(Resident{key, std::move(tile), 0, error}));
  slot(key) = &resident;
  return resident;
}

void ResidentTiles::admitTop(const std::shared_ptr<const stream::StreamedTile>& tile) {
  const Resident* finer = &admit({storedLevels_ - 1}, tile, pyramid_.tiles.back().error);
  for (int level = storedLevels_; level <= topLevel(); ++level) {
    const auto coarser = everyOtherSample(*finer->tile, pyramid_.channels);
    if (holdsHeights()) coarser->relief = stream::ReliefMap(pyramid_.tileCells, cellsOf(pyramid_, level).high);
    coarser->relief.extend(*coarser);
    finer = &admit({level}, coarser, finer->error + finer->tile->relief.bend() / 2);
  }
}

void ResidentTiles::admitArrivals(const gpu::Frame& frame, const Sight& sight, std::span<const Box> cells, int finest) {
  const auto morphing = std::ranges::count_if(residents_, [](const auto& resident) { return resident->share < 1; });
  int room = std::min(std::clamp(kSamplesAdmittedPerFrame / (pyramid_.tileCells * pyramid_.tileCells), 1, 2),
                      mostMorphing() - int(morphing));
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
      const float rank = std::min(4 * remoteness, 4.0f) - 0.2f * float(level) + (sight.sees(bounds) ? -2.0f : 4.0f);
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

void ResidentTiles::prefetch(const View& view, std::span<const Box> cells, int finest) {
  if (glm::distance(view.eye, lastEye_) > kShortestJump) return;
  const dvec2 ahead = kPrefetchFrames * xz(view.eye - lastEye_) / pyramid_.spacing;
  for (int level = storedLevels_ - 2; level >= finest; --level) {
    const ivec2 shift = glm::clamp(ivec2(ahead * std::exp2(-level)), -pyramid_.tileCells, pyramid_.tileCells);
    tilesTouching(level, {cells[level].low + shift, cells[level].high + shift}).forEach([&](ivec2 at) {
      site_.tile(pyramid_, {level, at}, stream::kLater);
    });
  }
}

float ResidentTiles::morphPixels(const Resident& resident, const View& view, const Sight& sight) const {
  constexpr int kShift = stream::ReliefMap::kLargestShift;
  const world::TileKey key = resident.key;
  const ivec2 corner = key.at * pyramid_.tileCells;
  const dvec2 cellSize = pyramid_.spacing * std::exp2(key.level), origin = pyramid_.origin - xz(view.eye);
  const float detail = site_.manifest().terrain.detail.amplitude(pyramid_.spacing, 0);
  float most = 0;
  Box{corner, corner + pyramid_.tileCells}
      .within(cellsOf(pyramid_, key.level))
      .coarsened(kShift)
      .forEach([&](ivec2 at) {
        const stream::Relief& relief = resident.tile->relief.at((at << kShift) - corner, kShift);
        const float change = relief.bend / 2 + detail;
        const dvec2 low = origin + dvec2(at << kShift) * cellSize, high = origin + dvec2((at + 1) << kShift) * cellSize;
        const Bounds bounds{vec3(low.x, relief.low - change - view.eye.y, low.y),
                            vec3(high.x, relief.high + change - view.eye.y, high.y)};
        if (!sight.sees(bounds)) return;
        // Where a finer tile is on screen, this one shows only from so far away that it matters little.
        const Resident* finer =
            key.level > 0 ? find({key.level - 1, (at << (kShift + 1)) / pyramid_.tileCells}) : nullptr;
        most = std::max(most, (finer ? 1 - finer->share : 1) * change / std::max(glm::length(bounds.nearest()), 1.0f));
      });
  return most * view.focal;
}

float ResidentTiles::morphStep(const Resident& resident, const gpu::Frame& frame, const Sight& sight) const {
  if (frame.immediate || resident.key.level >= storedLevels_ - 1) return 1;
  const Bounds bounds = boundsOf(resident.key, frame.view);
  if (!sight.sees(bounds) || jumpedTo(bounds, frame.view)) return 1;
  // Bounded below for a clock that stands still, and above for a host that has been resting.
  const auto elapsed = float(std::clamp(frame.seconds - lastSeconds_, 1.0 / 240, resident.share > 0 ? 1e3 : 1.0 / 60));
  const float pixels = holdsHeights() ? morphPixels(resident, frame.view, sight) : 0;
  if (pixels > kMostHiddenPixels || !everSettled_) return elapsed / kQuickestMorph;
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
  if (!frame.immediate) prefetch(frame.view, cells, finest);

  std::vector<world::TileKey> changed;
  for (const auto& resident : residents_) {
    if (resident->share == 1) continue;
    resident->share = std::min(resident->share + morphStep(*resident, frame, sight), 1.0f);
    settled_ &= resident->share == 1;
    changed.push_back(resident->key);
  }
  changes_ += changed.size();
  const ivec2 cell = cellUnder(cellAt(pyramid_, xz(frame.view.eye)));
  const world::TileKey underfoot{0, tilesSupplying(0, {cell, cell + 1}).low};
  const bool landed = finest > 0 || frame.immediate || site_.failed(pyramid_, underfoot) ||
                      (find(underfoot) && find(underfoot)->share == 1);
  const bool jumped = glm::distance(frame.view.eye, lastEye_) > kShortestJump;
  landing_ = !landed && (landing_ || (everSettled_ && jumped));
  fresh_ = frame.immediate || jumped || !everSettled_;
  everSettled_ |= settled_ && ready() && site_.idle();
  lastSeconds_ = frame.seconds;
  lastEye_ = frame.view.eye;
  return changed;
}

}  // namespace farfield::terrain
