#include "world/edits/edit_reader.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "world/edits/edit_bounds.h"

namespace farfield::world {
namespace {

/// What strokes leave of each species' plants by rule, and what they sow.
struct Growth {
  std::array<float, kFirstSowing - kFirstFelling> felled{};
  uint32_t felledSome = 0;
  float kept = 1;
  Planting planting;

  void apply(const Plane& plane, float value) {
    if (plane.channel >= kFirstSowing) {
      planting.rates[plane.channel - kFirstSowing] += value;
      planting.sown |= 1U << (plane.channel - kFirstSowing);
    } else if (plane.channel == kClearing) {
      kept *= 1 - value;
      for (uint32_t left = planting.sown; left != 0; left &= left - 1)
        planting.rates[size_t(std::countr_zero(left))] *= 1 - value;
    } else {
      const size_t species = plane.channel - kFirstFelling;
      felled[species] += value * (1 - felled[species]);
      felledSome |= 1U << species;
      planting.rates[species] *= 1 - value;
    }
  }
};

}  // namespace

EditReader::Place EditReader::placeOf(dvec2 position) const {
  const dvec2 last = grid_.cellsAt(grid_.finest).high,
              unclamped = (position - grid_.origin) / grid_.cellSize(grid_.finest);
  const dvec2 sample(unclamped.x > 0 ? std::min(unclamped.x, last.x) : 0,
                     unclamped.y > 0 ? std::min(unclamped.y, last.y) : 0);
  const ivec2 cell = glm::min(sample, last - 1.0);
  return {cell, sample - dvec2(cell)};
}

const EditTile* EditReader::tileAt(TileKey key) {
  Remembered& slot = chain_[size_t(grid_.top - key.level)];
  if (slot.at != key.at || !slot.tile) slot = {key.at, source_->editTile(key)};
  return slot.tile.get();
}

std::optional<std::span<const Shape>> EditReader::descend(dvec2 position, EditKinds kinds, int last, auto&& visit) {
  constexpr int kLevelsAhead = 4;
  const Place place = placeOf(position);
  const auto keyAt = [&](int level) { return TileKey{level, place.cell >> (level - grid_.finest + kEditTileShift)}; };
  std::span<const Shape> shapes;
  // Down to the tile that it shares with the last place, only the levels that had something for that one matter.
  const ivec2 apart = (place.cell ^ std::exchange(lastCell_, place.cell)) >> kEditTileShift;
  const int shared = std::max({grid_.finest + int(std::bit_width(uint32_t(apart.x | apart.y))), lastLevel_, last});
  for (int level = grid_.top;; --level) {
    while (level > shared && (used_ >> (grid_.top - level) & 1U) == 0) --level;
    lastLevel_ = level;
    const EditTile* tile = tileAt(keyAt(level));
    if (!tile) {
      // Asking for the next ones now saves a round trip for each.
      for (int finer = level - 1; finer >= std::max(last, level - kLevelsAhead); --finer) tileAt(keyAt(finer));
      return std::nullopt;
    }
    const uint32_t bit = 1U << (grid_.top - level);
    used_ = tile->own.empty() && level != grid_.featureLevel ? used_ & ~bit : used_ | bit;
    const int shift = level - grid_.finest;
    const auto apply = [&](const Sheet& sheet) {
      if (sheet.empty()) return;
      const dvec2 within = dvec2(place.cell & ((1 << shift) - 1)) + place.fraction;
      visit(sheet, (place.cell >> shift) & (kEditTileCells - 1), vec2(within * EditGrid::scaleOf(-shift)));
    };
    apply(tile->own);
    const bool exact = level == grid_.featureLevel;
    if (tile->features && (exact || (level == last && level > grid_.featureLevel)) && (kinds & kEditsFeatures) != 0) {
      shapes = tile->features->cellHolding(keyAt(grid_.finest)).shapes;
    }
    if (level == last) apply(tile->finer);
    if (level == last || (tile->quarters[size_t(keyAt(level - 1).quarter())].kinds & kinds) == 0) return shapes;
  }
}

std::optional<double> EditReader::height(dvec2 position, double height, double resolution, Stage stage) {
  const int last = resolution > 0 ? grid_.levelOfWidth(resolution) : grid_.finest;
  const auto shapes =
      descend(position, kEditsHeights | (stage == Stage::Strokes ? 0 : kEditsFeatures), last,
              [&](const Sheet& sheet, ivec2 cell, vec2 fraction) { height = lifted(sheet, cell, fraction, height); });
  if (!shapes) return std::nullopt;
  if (shapes->empty()) return height;
  height = heightWithAreas(*shapes, position, height);
  if (stage >= Stage::Lakes) height = heightWithLakes(*shapes, position, height);
  if (stage >= Stage::Rivers) height = heightWithRivers(*shapes, position, height, grid_.cellWidth(last));
  return stage == Stage::Roads ? heightWithRoads(*shapes, position, height, grid_.cellWidth(last)) : height;
}

std::optional<std::span<const Shape>> EditReader::shapesAt(dvec2 position) {
  return descend(position, kEditsFeatures, grid_.featureLevel, [](auto&&...) {});
}

std::optional<Painted> EditReader::paintAt(dvec2 position) {
  Painted painted;
  const auto cover = [&](float share) {
    for (float& under : painted.shares) under *= 1 - share;
  };
  const auto shapes =
      descend(position, kEditsPaint | kEditsFeatures, grid_.finest, [&](const Sheet& sheet, ivec2 cell, vec2 fraction) {
        for (const auto& plane : sheet) {
          if (kindOf(plane->channel) != kEditsPaint) continue;
          const float value = plane->linearAt(cell, fraction);
          if (plane->channel == kCovering) {
            cover(value);
          } else {
            painted.shares[plane->channel - kFirstPaint] += value;
          }
        }
      });
  if (!shapes) return std::nullopt;
  for (const Shape& area : *shapes) {
    if (!area.isArea() || area.material < 0) continue;
    const auto share = float(std::clamp(0.5 - outsideArea(area, position), 0.0, 1.0));
    cover(share);
    painted.shares[size_t(area.material)] += share;
  }
  painted.road = nearestRoad(*shapes, position);
  return painted;
}

std::optional<Planting> EditReader::plantsAt(dvec2 position) {
  Growth growth;
  const auto shapes = descend(
      position, kEditsPlants | kEditsFeatures, grid_.finest, [&](const Sheet& sheet, ivec2 cell, vec2 fraction) {
        for (const auto& plane : sheet) {
          const float value = kindOf(plane->channel) == kEditsPlants ? plane->linearAt(cell, fraction) : 0;
          if (value != 0) growth.apply(*plane, value);
        }
      });
  if (!shapes) return std::nullopt;
  if (nearestRoad(*shapes, position).outside < wgsl::kVerge) return Planting{.cleared = UINT32_MAX};
  for (auto area = shapes->rbegin(); area != shapes->rend(); ++area) {
    if (!area->isArea() || outsideArea(*area, position) > 0) continue;
    Planting own{.cleared = UINT32_MAX};
    for (const auto [species, rate] : area->mix) {
      own.sown |= 1U << species;
      own.rates[species] = rate;
    }
    return own;
  }
  // A clearing ends where it is half faded, which lies on its outline however coarse its samples are.
  growth.planting.cleared = growth.kept < 0.5f ? UINT32_MAX : 0;
  for (uint32_t left = growth.felledSome; left != 0; left &= left - 1) {
    const int species = std::countr_zero(left);
    if (growth.kept * (1 - growth.felled[size_t(species)]) < 0.5f) growth.planting.cleared |= 1U << species;
  }
  return growth.planting;
}

bool EditReader::search(TileKey key, const Region& region, auto&& visit) {
  const EditTile* tile = tileAt(key);
  if (!tile) return false;
  bool complete = true;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const EditKinds kinds = tile->quarters[size_t(quarter)].kinds;
    if (kinds == 0 || !overlap(grid_.regionOf(key.child(quarter)), region)) continue;
    if (visit(key.child(quarter), kinds)) complete = search(key.child(quarter), region, visit) && complete;
  }
  visit(key, *tile);
  return complete;
}

std::optional<EditKinds> EditReader::kindsIn(const Region& region) {
  struct Gatherer {
    const EditGrid& grid;
    const Region& region;
    int last;
    EditKinds all = 0;

    bool operator()(TileKey key, EditKinds kinds) {
      if (key.level < last) all |= kinds;
      return key.level >= last;
    }
    void operator()(TileKey key, const EditTile& tile) {
      const Box samples = grid.samplesIn(key.level, widened(region, 2.0 * grid.cellSize(key.level)));
      const ivec2 corner = key.at * kEditTileCells;
      for (const auto& plane : tile.own) {
        if (!plane->box.within({samples.low - corner, samples.high - corner}).empty()) all |= kindOf(plane->channel);
      }
      if (!tile.features || key.level != grid.featureLevel) return;
      const auto reaches = [&](const Shape& shape) { return overlap(shape.region(), region); };
      if (!tile.features->trees().empty() || std::ranges::any_of(tile.features->whole().shapes, reaches))
        all |= kEditsFeatures;
    }
  };
  const int suited = grid_.levelOfWidth(std::max(region.size().x, region.size().y) / kEditTileCells);
  Gatherer gatherer{grid_, region, std::min(suited, grid_.featureLevel)};
  return search({grid_.top}, region, gatherer) ? std::optional(EditKinds(gatherer.all & kEditsAll)) : std::nullopt;
}

bool EditReader::addPlantedTrees(const Region& region, std::vector<PlantedTree>& trees) {
  struct Gatherer {
    std::vector<PlantedTree>& trees;

    bool operator()(TileKey /*key*/, EditKinds kinds) const { return (kinds & kEditsFeatures) != 0; }
    void operator()(TileKey /*key*/, const EditTile& tile) const {
      if (tile.features) trees.insert(trees.end(), tile.features->trees().begin(), tile.features->trees().end());
    }
  };
  return search({grid_.top}, region, Gatherer{trees});
}

std::optional<GroundBounds> EditReader::bounds(TileKey square, GroundBounds source, bool strict) {
  constexpr int kSquareShift = kEditTileShift - 1;
  const auto keyAt = [&](int level) { return TileKey{level, square.at >> (level - square.level + 1)}; };
  const Box own = Box{square.at, square.at + 1}.coarsened(-kSquareShift);
  std::span<const Shape> shapes;
  const EditTile* tile = tileAt({grid_.top});
  if (!tile) return std::nullopt;
  if (square.level > grid_.top) return withSummary(source, tile->summary);
  for (int level = grid_.top; tile; --level) {
    const int above = level - square.level;
    const ivec2 corner = keyAt(level).at * kEditTileCells;
    const Box cells{own.coarsened(above).low - corner, own.coarsened(above).high - corner};
    source = throughSheet(source, tile->own, cells, above);
    if (tile->features && level == grid_.featureLevel)
      shapes = tile->features->cellHolding({square.level - 1, square.at}).shapes;
    const TileKey next = above > 0 ? keyAt(level - 1) : TileKey{level - 1, square.at};
    const EditSummary& below = tile->quarters[size_t(next.quarter())];
    if ((below.kinds & (kEditsHeights | kEditsFeatures)) == 0) break;
    tile = above > 0 ? tileAt(next) : nullptr;
    if (!tile && above > 0 && strict) return std::nullopt;
    if (!tile) source = withSummary(source, {below.kinds, below.rise, below.fall, above > 0 ? 0 : below.error});
  }
  return throughShapes(source, shapes, grid_.regionOf(square.level, own));
}

std::optional<GroundBounds> EditReader::boundsAt(dvec2 position, GroundBounds source) {
  return bounds({grid_.finest, placeOf(position).cell >> (kEditTileShift - 1)}, source, false);
}

std::optional<double> EditReader::grainAt(dvec2 position) {
  constexpr double kEarthworkGrain = 1;
  const Place place = placeOf(position);
  TileKey key{grid_.top};
  const EditTile* tile = tileAt(key);
  for (bool earthworks = false; tile; tile = tileAt(key)) {
    const TileKey next{key.level - 1, place.cell >> (key.level - 1 - grid_.finest + kEditTileShift)};
    if (tile->features && key.level == grid_.featureLevel)
      earthworks = !tile->features->cellHolding({grid_.finest, place.cell >> kEditTileShift}).shapes.empty();
    if ((tile->quarters[size_t(next.quarter())].kinds & (kEditsHeights | kEditsFeatures)) == 0) {
      return std::min(grid_.cellWidth(key.level), earthworks ? kEarthworkGrain : 1e30);
    }
    key = next;
  }
  return std::nullopt;
}

}  // namespace farfield::world
