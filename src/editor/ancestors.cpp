#include "editor/ancestors.h"

#include <algorithm>

namespace farfield::editor {
namespace {

using world::kEditTileCells, world::kEditTileSamples;

/// The filter reads this many samples to each side.
constexpr int kFilterReach = 2;

/// It keeps parabolas as they are, and stops the finest waves.
float lowPass(const float* at, ptrdiff_t step) {
  return at[0] +
         (4 * ((at[-step] - at[0]) + (at[step] - at[0])) - ((at[-2 * step] - at[0]) + (at[2 * step] - at[0]))) / 16;
}

/// The samples of a level that several tiles supply.
class Mosaic {
 public:
  Mosaic(TileStore& store, int level, const Box& wanted) : wanted_(wanted) {
    const Box tiles = store.grid().tilesAt(level);
    held_ = wanted.within({kEditTileSamples.low, (tiles.high - 1) * kEditTileCells + kEditTileSamples.high});
    // The outermost tiles also supply their aprons, and beyond those the last sample repeats.
    held_.low = glm::min(held_.low, held_.high - 1);
    wanted_ = wanted_.joined(held_);
    const Box touched = held_.coarsened(world::kEditTileShift);
    Box{glm::clamp(touched.low, tiles.low, tiles.high - 1), glm::clamp(touched.high, tiles.low + 1, tiles.high)}
        .forEach([&](ivec2 at) {
          const ivec2 corner = at * kEditTileCells, first(glm::equal(at, tiles.low)),
                      last(glm::equal(at + 1, tiles.high));
          const Box own{corner - first, corner + kEditTileCells + 2 * last};
          parts_.push_back({store.editTile({level, at}), corner, own.within(held_)});
        });
  }

  [[nodiscard]] std::bitset<world::kChannels> channels() const {
    std::bitset<world::kChannels> used;
    for (const Part& part : parts_) {
      for (const Sheet* sheet : {&part.tile->own, &part.tile->finer}) {
        for (const auto& plane : *sheet)
          used[plane->channel] = used[plane->channel] || !plane->box.within(part.local()).empty();
      }
    }
    return used;
  }

  /// One channel of what each tile's two sheets do together.
  void gather(Channel channel) {
    values_.assign(size_t(wanted_.size().x) * size_t(wanted_.size().y), 0);
    for (const Part& part : parts_) {
      if (const Plane* own = planeOf(part.tile->own, channel))
        own->copy(part.local(), address(part.samples.low), stride());
      for (const auto& plane : part.tile->finer) {
        if (plane->channel == channel || world::fades(plane->channel, channel)) apply(part, *plane, channel, false);
      }
      if (const Plane* added = world::isFade(channel) ? nullptr : planeOf(part.tile->finer, channel))
        apply(part, *added, channel, true);
    }
    if (held_ == wanted_) return;
    wanted_.forEach([&](ivec2 at) { *address(at) = *address(glm::clamp(at, held_.low, held_.high - 1)); });
  }

  float* address(ivec2 at) { return &values_[size_t((at.y - wanted_.low.y) * stride() + at.x - wanted_.low.x)]; }
  [[nodiscard]] int stride() const { return wanted_.size().x; }

 private:
  struct Part {
    TilePointer tile;
    ivec2 corner;
    Box samples;

    [[nodiscard]] Box local() const { return {samples.low - corner, samples.high - corner}; }
  };

  /// Fades come first, and then what is `added`.
  void apply(const Part& part, const Plane& plane, Channel channel, bool added) {
    const Box box = plane.box.within(part.local());
    if (box.empty() || added == world::isFade(plane.channel)) return;
    const auto step = float(world::stepOf(plane.channel));
    const float keeps = added ? 0 : step, adds = plane.channel == channel ? step : 0;
    for (int y = box.low.y; y < box.high.y; ++y) {
      const int32_t* from = plane.address({box.low.x, y});
      float* to = address(part.corner + ivec2(box.low.x, y));
      for (int x = 0; x < box.size().x; ++x) to[x] = to[x] * (1 - float(from[x]) * keeps) + float(from[x]) * adds;
    }
  }

  Box wanted_, held_;
  std::vector<Part> parts_;
  std::vector<float> values_;
};

/// How far a tile's own sheet moves ground of these 3 x 3 heights.
Samples movesOf(const EditTile& tile, const std::array<float, 9>& ground) {
  Samples moves = samplesOf(planeOf(tile.own, world::kLift));
  const Plane* levelling = planeOf(tile.own, world::kLevelling);
  if (!levelling) return moves;
  levelling->box.forEach([&](ivec2 at) {
    const vec2 halves = glm::clamp(vec2(at) * (2.0f / kEditTileCells), 0.0f, 2.0f);
    const ivec2 cell = glm::min(ivec2(halves), 1);
    const float* north = &ground[3 * size_t(cell.y) + size_t(cell.x)];
    const vec2 f = halves - vec2(cell);
    const float height = glm::mix(glm::mix(north[0], north[1], f.x), glm::mix(north[3], north[4], f.x), f.y);
    moves[indexOf(at)] -= float(levelling->at(at)) * float(world::stepOf(world::kLevelling)) * height;
  });
  return moves;
}

/// The least and the greatest sample, and the greatest second difference. Going by columns lets it vectorise.
std::array<float, 3> extremesOf(const Samples& samples) {
  constexpr auto kSide = size_t(kTileSide);
  std::array<float, kSide> low{}, high{}, bend{};
  for (size_t y = 0; y < kSide; ++y) {
    const float* row = &samples[y * kSide];
    for (size_t x = 0; x < kSide; ++x) {
      low[x] = std::min(low[x], row[x]);
      high[x] = std::max(high[x], row[x]);
    }
    if (y == 0 || y + 1 == kSide) continue;
    const float *north = row - kSide, *south = row + kSide;
    for (size_t x = 1; x + 1 < kSide; ++x) {
      const float most =
          std::max(std::abs(row[x - 1] + row[x + 1] - 2 * row[x]), std::abs(north[x] + south[x] - 2 * row[x]));
      bend[x] = std::max(bend[x], most);
    }
  }
  return {std::ranges::min(low), std::ranges::max(high), std::ranges::max(bend)};
}

float roundedUp(float metres) {
  return float(std::ceil(std::min(metres, 1e6f) / world::kHeightStep) * world::kHeightStep);
}

}  // namespace

void Ancestors::setOwn(TileKey key, Sheet own, std::vector<float> ground) {
  EditTile tile = *store_.editTile(key);
  const auto [samples, kinds] = differenceOf(tile.own, own);
  if (kinds != 0) passUp(key, samples, kinds);
  if ((kinds & world::kEditsHeights) != 0) reshaped_.push_back(regionShapedBy(store_.grid(), key, samples));
  tile.own = std::move(own);
  tile.ground = std::move(ground);
  store_.set(key, std::move(tile));
  stale_[store_.grid().codeOf(key)].summary = true;
}

void Ancestors::setFeatures(TileKey key, std::shared_ptr<const world::Features> features) {
  EditTile tile = *store_.editTile(key);
  tile.features = std::move(features);
  store_.set(key, std::move(tile));
  stale_[store_.grid().codeOf(key)].summary = true;
}

void Ancestors::setSolids(TileKey key, world::SolidList solids) {
  EditTile tile = *store_.editTile(key);
  tile.solids = solids.empty() ? nullptr : std::make_shared<const world::SolidList>(std::move(solids));
  store_.set(key, std::move(tile));
  stale_[store_.grid().codeOf(key)].summary = true;
}

bool Ancestors::setVolume(TileKey key, world::VolumeParts parts,
                          std::shared_ptr<const world::Volume> EditTile::* which) {
  EditTile tile = *store_.editTile(key);
  std::shared_ptr<const world::Volume>& volume = tile.*which;
  if (volume ? parts == *volume : parts.empty()) return false;
  volume = parts.empty() ? nullptr : std::make_shared<const world::Volume>(store_.grid(), key, std::move(parts));
  store_.set(key, std::move(tile));
  stale_[store_.grid().codeOf(key)].summary = true;
  return true;
}

void Ancestors::passUp(TileKey key, const Box& samples, world::EditKinds kinds) {
  const world::EditGrid& grid = store_.grid();
  if (key.level == grid.top) return;
  const ivec2 corner = key.at * kEditTileCells, last(glm::equal(key.at + 1, grid.tilesAt(key.level).high));
  const ivec2 repeated = last * ivec2(glm::equal(samples.high, kEditTileSamples.high)) * 2 * kEditTileCells;
  const Box reached = Box{corner + samples.low, corner + samples.high + repeated}.grown(kFilterReach + 1).coarsened(1);
  grid.tilesHolding(key.level + 1, reached).forEach([&](ivec2 at) {
    Stale& stale = stale_[grid.codeOf({key.level + 1, at})];
    stale.samples = stale.samples.joined(
        Box{reached.low - at * kEditTileCells, reached.high - at * kEditTileCells}.within(kEditTileSamples));
    stale.kinds |= kinds;
  });
}

void Ancestors::filter(TileKey key, const Stale& stale, Sheet& finer) {
  const ivec2 corner = key.at * kEditTileCells, size = stale.samples.size();
  const Box read = Box{2 * (corner + stale.samples.low), 2 * (corner + stale.samples.high) - 1}.grown(kFilterReach);
  Mosaic mosaic(store_, key.level - 1, read);
  std::bitset<world::kChannels> channels = mosaic.channels();
  for (const auto& plane : finer) channels.set(plane->channel);
  std::vector<float> across(size_t(size.x) * size_t(read.size().y));
  Samples filtered;
  for (Channel channel = 0; channel < world::kChannels; ++channel) {
    if (!channels[channel] || (world::kindOf(channel) & stale.kinds) == 0) continue;
    mosaic.gather(channel);
    for (int y = 0; y < read.size().y; ++y) {
      const float* row = mosaic.address(read.low + ivec2(kFilterReach, y));
      for (ptrdiff_t x = 0; x < size.x; ++x) across[size_t(ptrdiff_t(y) * size.x + x)] = lowPass(row + 2 * x, 1);
    }
    for (ptrdiff_t y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x)
        filtered[size_t(y * size.x + x)] = lowPass(&across[size_t((2 * y + kFilterReach) * size.x + x)], size.x);
    }
    writePlane(finer, channel, stale.samples, filtered.data(), size.x);
  }
}

world::EditSummary Ancestors::summaryOf(TileKey key, const EditTile& tile) {
  // Doubling a cell nearly quadruples the error over smooth ground, until all of a bump is missed.
  constexpr float kErrorGrowth = 3.5f, kTypicalShare = 0.7f, kOvershoot = 1.05f;
  const world::EditGrid& grid = store_.grid();
  world::EditSummary summary{world::EditKinds(kindsOf(tile.own) | (kindsOf(tile.finer) & world::kEditsAll))};
  for (const world::EditSummary& quarter : tile.quarters) {
    summary = {world::EditKinds(summary.kinds | quarter.kinds), std::max(summary.rise, quarter.rise),
               std::max(summary.fall, quarter.fall),
               std::max(summary.error, std::min(kErrorGrowth * quarter.error, std::max(quarter.rise, quarter.fall)))};
  }
  if ((kindsOf(tile.own) & world::kEditsHeights) != 0) {
    std::array<float, 9> ground{};
    std::ranges::copy(tile.ground, ground.begin());
    for (int level = grid.top; level > key.level && !tile.ground.empty(); --level) {
      const int shift = level - key.level;
      const TilePointer above = store_.editTile({level, key.at >> shift});
      for (int i = 0; i < 9 && !above->own.empty(); ++i) {
        const dvec2 at = (dvec2(key.at & ((1 << shift) - 1)) + dvec2(i % 3, i / 3) / 2.0) *
                         (kEditTileCells * world::EditGrid::scaleOf(-shift));
        const ivec2 cell = glm::min(ivec2(at), kEditTileCells - 1);
        ground[size_t(i)] = float(lifted(above->own, cell, at - dvec2(cell), ground[size_t(i)]));
      }
    }
    const Samples moves = movesOf(tile, ground);
    const auto [low, high, bend] = extremesOf(moves);
    summary = {summary.kinds, summary.rise + kOvershoot * high, summary.fall - kOvershoot * low,
               summary.error + kTypicalShare * bend / 2};
  }
  if (tile.features) {
    summary.kinds |= world::kEditsFeatures;
    float depth = 0;
    for (const world::Shape& shape : tile.features->whole().shapes) {
      if (shape.graded && key.level == grid.featureLevel)
        depth = std::max(depth, std::ranges::max(shape.points, {}, &world::ShapePoint::depth).depth);
    }
    summary = {summary.kinds, summary.rise + 2 * depth, summary.fall + 2 * depth, std::max(summary.error, depth / 2)};
  }
  if (tile.volume || tile.tunnels) summary.kinds |= world::kEditsVolume;
  float bulk = std::ranges::max(tile.quarters, {}, &world::EditSummary::bulk).bulk;
  if (tile.solids) {
    summary.kinds |= world::kEditsSolids;
    for (const world::Solid& solid : *tile.solids) bulk = std::max(bulk, solid.radius);
  }
  return {summary.kinds, roundedUp(summary.rise), roundedUp(summary.fall), roundedUp(summary.error), bulk};
}

void Ancestors::update() {
  const world::EditGrid& grid = store_.grid();
  while (!stale_.empty() && !store_.incomplete) {
    const auto [code, stale] = *stale_.rbegin();
    stale_.erase(code);
    const TileKey key = grid.keyOf(code).value_or(TileKey());
    const TilePointer before = store_.editTile(key);
    EditTile tile = *before;
    if (!stale.samples.empty()) filter(key, stale, tile.finer);
    const auto [samples, kinds] = differenceOf(before->finer, tile.finer);
    if (kinds != 0) passUp(key, samples, kinds);
    if (stale.summary || kindsOf(tile.finer) != kindsOf(before->finer)) tile.summary = summaryOf(key, tile);
    if (kinds == 0 && tile.summary == before->summary) continue;
    if (tile.summary != before->summary && key.level < grid.top) {
      EditTile parent = *store_.editTile(key.parent());
      parent.quarters[size_t(key.quarter())] = tile.summary;
      store_.set(key.parent(), std::move(parent));
      stale_[grid.codeOf(key.parent())].summary = true;
    }
    store_.set(key, std::move(tile));
  }
  stale_.clear();
}

}  // namespace farfield::editor
