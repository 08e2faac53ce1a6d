#include "terrain/edits/edit_tables.h"

#include <algorithm>
#include <bit>

namespace farfield::terrain {
namespace {

using world::EditKinds, world::TileKey;

constexpr size_t kTableSlots = size_t(wgsl::kEditTableSide) * wgsl::kEditTableSide;
/// Tiles are taken in this many texels before a window reaches them.
constexpr int kTableMargin = 16;

/// For the two words of levels in an entry.
uvec2 bitsOf(EditKinds kinds, uint32_t bits) {
  return {(kinds & (world::kEditsHeights | world::kEditsPlants)) != 0 ? bits : 0,
          (kinds & world::kEditsPaint) != 0 ? bits : 0};
}

}  // namespace

EditTables::EditTables(gpu::Device& device, stream::Site& site, int finestLevel)
    : device_(device),
      site_(site),
      grid_(site.manifest().terrain.heights),
      finest_(finestLevel),
      levels_(size_t(grid_.top - finestLevel + 1)),
      pool_(device, uint32_t(levels_.size() * kTableSlots)) {}

size_t EditTables::slotOf(ivec2 at) {
  at &= wgsl::kEditTableSide - 1;
  return size_t(at.y) * wgsl::kEditTableSide + size_t(at.x);
}

std::shared_ptr<const world::EditTile> EditTables::editTile(TileKey key) {
  if (key.level < finest_ || !levels_[size_t(key.level - finest_)].tiles.contains(key.at)) return nullptr;
  return levels_[size_t(key.level - finest_)].slots[slotOf(key.at)].tile;
}

void EditTables::release(Slot& slot) {
  pool_.remove(slot.sheets);
  pool_.remove(slot.shapes);
  slot = {};
}

void EditTables::takeTile(TileKey key, const Slot* above, Slot& slot, std::vector<Outdated>& outdated) {
  const bool exists = !above || (above->tile && above->tile->quarters[size_t(key.quarter())].kinds != 0);
  auto tile = exists ? site_.editTile(key) : nullptr;
  // One that has only left the site's cache is still right.
  if (exists && !tile) tile = slot.tile;
  const bool wasLate = std::exchange(slot.late, exists ? !tile : above->late);
  if (wasLate && tile)
    outdated.push_back({{(tile->summary.kinds & world::kEditsFeatures) != 0 ? world::kEditsAll : tile->summary.kinds,
                         grid_.regionOf(key)},
                        key.level});
  if (tile == slot.tile) return;
  if (!tile || !slot.tile || tile->own != slot.tile->own || tile->finer != slot.tile->finer) {
    pool_.remove(slot.sheets);
    if (tile && !(tile->own.empty() && tile->finer.empty())) slot.sheets = pool_.add(*tile);
  }
  slot.tile = std::move(tile);
}

void EditTables::takeFeatures(TileKey key, const Slot* above, Slot& slot) {
  const bool derived = key.level < grid_.featureLevel, split = derived && above->cell && above->cell->quarters != 0;
  const auto& features = split ? above->features : slot.tile && !derived ? slot.tile->features : nullptr;
  const int tileShift = key.level - finest_ + world::kEditTileShift;
  if (features != slot.features) {
    pool_.remove(slot.shapes);
    slot.features = features;
    slot.cell = split ? &features->quarter(*above->cell, key.quarter()) : features ? &features->whole() : nullptr;
    std::vector<world::Shape> shapes;
    for (size_t i = 0; slot.cell && i < slot.cell->shapes.size(); ++i) {
      // A cell with no quarters serves all finer levels too.
      shapes.push_back(slot.cell->quarters != 0 ? simplified(slot.cell->shapes[i], grid_.cellWidth(key.level) / 8)
                                                : slot.cell->shapes[i]);
    }
    const ivec2 corner = key.at << tileShift;
    if (!shapes.empty()) slot.shapes = pool_.add(shapes, {grid_.regionOf(key), corner}, site_.manifest().layers);
  }
  const auto squareShift = uint32_t(tileShift - std::countr_zero(wgsl::kShapeGridSide));
  const uint32_t own = slot.shapes.address == 0 ? 0 : slot.shapes.address << wgsl::kShapeShiftBits | squareShift;
  slot.shapesEntry = above && !slot.cell && (derived || slot.late) ? above->shapesEntry : own;
}

uvec4 EditTables::entryOf(TileKey key, const Slot* above, Slot& slot) const {
  slot.own = above ? above->own : uvec2(0);
  // In place of a late tile, the finer sheet of the last one that has come shows.
  slot.under = above && slot.late ? above->under : slot.own;
  if (slot.sheets.address != 0) {
    const uint32_t bit = 1U << (key.level - finest_);
    slot.own |= bitsOf(kindsOf(slot.tile->own), bit);
    slot.under = slot.own | bitsOf(kindsOf(slot.tile->finer), bit | wgsl::kAppliesFiner);
  }
  return {slot.sheets.address, slot.under, slot.shapesEntry};
}

void EditTables::fill(int number, const Box& tiles, std::vector<Outdated>& outdated) {
  Level& level = levels_[size_t(number - finest_)];
  level.slots.resize(kTableSlots);
  level.entries.resize(kTableSlots);
  for (const Box& left : std::exchange(level.tiles, tiles).without(tiles))
    left.forEach([&](ivec2 at) { release(level.slots[slotOf(at)]); });
  level.waiting = false;
  size_t first = kTableSlots, last = 0;
  tiles.forEach([&](ivec2 at) {
    const TileKey key{number, at};
    const Slot* above = number < grid_.top ? &levels_[size_t(number + 1 - finest_)].slots[slotOf(at >> 1)] : nullptr;
    Slot& slot = level.slots[slotOf(at)];
    takeTile(key, above, slot, outdated);
    takeFeatures(key, above, slot);
    level.waiting |= slot.late;
    const uvec4 entry = entryOf(key, above, slot);
    if (std::exchange(level.entries[slotOf(at)], entry) == entry) return;
    first = std::min(first, slotOf(at));
    last = std::max(last, slotOf(at) + 1);
  });
  if (first < last) {
    device_.write(pool_.buffer(), std::span(level.entries).subspan(first, last - first),
                  (size_t(number - finest_) * kTableSlots + first) * sizeof(uvec4));
  }
}

std::vector<Outdated> EditTables::update(std::span<const Box> windows, std::span<const world::Change> changes) {
  std::vector<Outdated> outdated;
  for (const world::Change& change : changes) outdated.push_back({change, grid_.top});
  Box above = grid_.tilesAt(grid_.top);
  bool stale = !changes.empty();
  for (int number = grid_.top; number >= finest_; --number) {
    const Level& level = levels_[size_t(number - finest_)];
    const Box& texels = windows[size_t(number - finest_)];
    Box tiles = texels.grown(kTableMargin).coarsened(world::kEditTileShift).within(grid_.tilesAt(number)).within(above);
    if (texels.empty() || tiles.empty()) tiles = {};
    stale |= level.waiting;
    if (stale || tiles != level.tiles) fill(number, tiles, outdated);
    above = tiles.coarsened(-1);
  }
  return outdated;
}

wgsl::EditFrame EditTables::frameAround(dvec2 eye) const {
  const ivec2 last = grid_.cellsAt(finest_).high;
  const dvec2 cells = (eye - grid_.origin) / grid_.cellSize(finest_);
  const ivec2 cell = glm::clamp(cellUnder(cells), ivec2(0), last);
  return {cell, cells - dvec2(cell), grid_.cellSize(finest_), last};
}

gpu::Scope EditTables::scope() const {
  return gpu::Scope().set("editWords", pool_.buffer()).set("editQuads", pool_.buffer());
}

}  // namespace farfield::terrain
