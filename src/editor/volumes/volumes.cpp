#include "editor/volumes/volumes.h"

#include <algorithm>

#include "editor/features/drafts.h"
#include "editor/list/names.h"
#include "editor/volumes/mesher.h"
#include "editor/volumes/thinning.h"

namespace farfield::editor {
namespace {

void cutHole(const world::EditGrid& grid, const Work& work, world::Opening& opening) {
  Box{ivec2(0), ivec2(world::kEditTileCells)}.forEach([&](ivec2 cell) {
    if (work.isInHole(grid.positionOf(grid.volumeLevel, dvec2(opening.tile * world::kEditTileCells + cell) + 0.5)))
      opening.cut[size_t(cell.y)] |= 1U << cell.x;
  });
}

bool softens(const Carving& carving) { return carving.manner.kind == Carving::Kind::Soften; }

}  // namespace

double Volumes::margin() const { return (kBandCells + 1) * store_.grid().cellWidth(store_.grid().volumeLevel); }

void Volumes::reshape(const Region& region) {
  if (!works_.empty()) reshaped_.push_back(world::widened(region, dvec2(margin())));
}

void Volumes::adopt(uint32_t order, const Edit& edit) {
  works_[order] = std::make_shared<Work>(workOf(manifest_, edit, nullptr));
  if (!works_[order]->mouths.empty()) ungraded_.insert(order);
}

void Volumes::mark(const Region& region, bool onlyGround) {
  const world::EditGrid& grid = store_.grid();
  changed_.push_back(region);
  if (!world::overlap(region, manifest_.terrain.heights.extent())) return;
  const Box tiles{tileNearest(grid, grid.volumeLevel, region.low).at,
                  tileNearest(grid, grid.volumeLevel, region.high).at + 1};
  tiles.forEach(
      [&](ivec2 at) { due_.try_emplace(grid.codeOf({grid.volumeLevel, at}), true).first->second &= onlyGround; });
}

void Volumes::markUnshared(const Work& own, const Work& other) {
  for (size_t index = 0; index < own.carvings.size(); ++index) {
    const Carving& carving = own.carvings[index];
    const bool alike = index < other.carvings.size() && other.carvings[index].manner == carving.manner;
    const std::span<const dvec3> path = alike ? other.carvings[index].path : std::span<const dvec3>();
    for (size_t i = 1; i < carving.path.size(); ++i) {
      const bool shared = i < path.size() && path[i - 1] == carving.path[i - 1] && path[i] == carving.path[i];
      if (!shared) mark(carving.regionOf(i, margin()), false);
    }
  }
  for (const world::Lamp& lamp : own.lamps) mark({xz(lamp.position), xz(lamp.position)}, false);
  if (!own.hole.empty()) mark(own.region, false);
}

void Volumes::markReshaped(const Region& region) {
  changed_.push_back(region);
  for (const auto& [order, work] : works_) {
    if (!world::overlap(world::widened(work->region, dvec2(margin())), region)) continue;
    for (const Carving& carving : work->carvings) {
      for (size_t i = 1; i < carving.path.size(); ++i) {
        const Region own = carving.regionOf(i, margin());
        if (world::overlap(own, region)) mark({glm::max(own.low, region.low), glm::min(own.high, region.high)}, true);
      }
    }
  }
}

void Volumes::markSoftened() {
  // Only what comes earlier has an effect on it.
  const uint32_t first = reshaped_.empty() && !redefined_.empty() ? *redefined_.begin() + 1 : 0;
  for (auto entry = works_.lower_bound(first); entry != works_.end(); ++entry) {
    for (const Carving& carving : entry->second->carvings) {
      const auto meets = [reach = carving.region(kFieldReach + kSofteningReach)](const Region& region) {
        return world::overlap(reach, region);
      };
      if (!softens(carving) || std::ranges::none_of(changed_, meets)) continue;
      carving.found.clear();
      for (size_t i = 1; i < carving.path.size(); ++i) mark(carving.regionOf(i, margin()), false);
    }
  }
}

void Volumes::replace(uint32_t order, Land& land) {
  const Edit* edit = shown_(order);
  const auto before = works_.extract(order);
  replaced_.try_emplace(order, before ? before.mapped() : nullptr);
  if (edit && isOfVolumes(*edit)) works_[order] = std::make_shared<Work>(workOf(manifest_, *edit, &land));
}

void Volumes::gradeAdopted(Land& land) {
  for (const uint32_t order : ungraded_) {
    if (replaced_.contains(order)) continue;
    const Region reach = world::widened(works_[order]->region, dvec2(4 * world::kEditTileCells * margin()));
    if (std::ranges::any_of(changed_, [&](const Region& region) { return world::overlap(reach, region); }))
      replace(order, land);
  }
}

bool Volumes::remake(TileKey key, bool onlyGround, RockField& field, Land& land) {
  const world::EditGrid& grid = store_.grid();
  const Region region = grid.regionOf(key), around = world::widened(region, dvec2(kFieldReach + margin()));
  std::vector<Stretch> stretches;
  std::vector<const Work*> near;
  float tolerance = INFINITY;
  for (const auto& [order, work] : works_) {
    if (!world::overlap(work->region, around)) continue;
    near.push_back(work.get());
    for (const Carving& carving : work->carvings) {
      for (size_t i = 1; i < carving.path.size(); ++i) {
        if (world::overlap(carving.regionOf(i, 0), around)) stretches.emplace_back(carving, i);
        if (world::overlap(carving.regionOf(i, margin()), region))
          tolerance = std::min(tolerance, carving.manner.tolerance);
      }
    }
  }
  if (tolerance == INFINITY) stretches.clear();
  const auto before = store_.editTile(key)->volume;
  auto parts = meshOfTile(grid, key.at, stretches, field, land, uint8_t(usualRock(manifest_)),
                          onlyGround && before && before->openings.empty());
  if (!parts) return false;
  thin(grid, key.level, tolerance, *parts);
  for (const Work* work : near) {
    if (!work->hole.empty()) cutHole(grid, *work, parts->openings.front());
    for (const world::Lamp& lamp : work->lamps) {
      const dvec2 place = xz(lamp.position);
      if (manifest_.terrain.heights.extent().contains(place) && tileNearest(grid, key.level, place) == key)
        parts->lamps.push_back(lamp);
    }
  }
  if (parts->openings.front() == world::Opening{key.at}) parts->openings.clear();
  return ancestors_.setVolume(key, *std::move(parts));
}

void Volumes::update(const std::function<void(double)>& report) {
  if (redefined_.empty() && reshaped_.empty()) return;
  const world::EditGrid& grid = store_.grid();
  Land land(manifest_, tiles_, store_, store_);
  for (const auto& [order, work] : works_) {
    for (const dvec2 mouth : work->mouths) {
      if (std::ranges::any_of(reshaped_, [&](const Region& region) { return region.contains(mouth); })) redefine(order);
    }
  }
  for (const uint32_t order : redefined_) {
    static const Work kNone;
    replace(order, land);
    const Work& before = replaced_[order] ? *replaced_[order] : kNone;
    const Work& now = works_.contains(order) ? *works_[order] : kNone;
    markUnshared(before, now);
    markUnshared(now, before);
  }
  for (const Region& region : reshaped_) markReshaped(region);
  markSoftened();
  gradeAdopted(land);

  std::vector<const Carving*> carvings;
  for (const auto& [order, work] : works_) {
    for (const Carving& carving : work->carvings) carvings.push_back(&carving);
  }
  RockField field(carvings, land, float(grid.cellWidth(grid.volumeLevel)));
  // The finest have the highest codes.
  for (size_t done = 0; !due_.empty() && !store_.incomplete; ++done) {
    const auto next = due_.extract(std::prev(due_.end()));
    const TileKey key = grid.keyOf(next.key()).value_or(TileKey());
    const bool changed = key.level == grid.volumeLevel ? remake(key, next.mapped(), field, land)
                                                       : ancestors_.setVolume(key, joinedQuarters(store_, key));
    if (changed && key.level < grid.featureLevel) due_[grid.codeOf(key.parent())] = false;
    if (report && done % 256 == 255) report(double(done) / double(done + due_.size()));
  }
  ancestors_.update();
  finish();
}

void Volumes::finish() {
  for (auto& [order, before] : std::exchange(replaced_, {})) {
    if (!store_.incomplete) {
      ungraded_.erase(order);
    } else if (before) {
      works_[order] = std::move(before);
    } else {
      works_.erase(order);
    }
  }
  for (auto entry = works_.begin(); store_.incomplete && entry != works_.end(); ++entry) {
    for (const Carving& carving : entry->second->carvings) carving.found.clear();
  }
  redefined_.clear();
  reshaped_.clear();
  changed_.clear();
  due_.clear();
}

}  // namespace farfield::editor
