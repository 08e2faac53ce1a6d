#include "editor/volumes/volumes.h"

#include <algorithm>

#include "editor/features/drafts.h"
#include "editor/list/names.h"
#include "editor/volumes/sweep.h"
#include "editor/volumes/thinning.h"

namespace farfield::editor {
namespace {

void cutHole(const world::EditGrid& grid, const Work& work, Land& land, world::Opening& opening) {
  const dvec2 cell = grid.cellSize(grid.volumeLevel);
  dvec2 sum(0);
  double count = 0;
  Box{ivec2(0), ivec2(world::kEditTileCells)}.forEach([&](ivec2 at) {
    if (!work.isInHole(grid.positionOf(grid.volumeLevel, dvec2(opening.tile * world::kEditTileCells + at) + 0.5)))
      return;
    opening.cut[size_t(at.y)] |= 1U << at.x;
    sum += dvec2(at) + 0.5;
    ++count;
  });
  if (count == 0 || opening.area != vec3(0)) return;
  // It lets daylight in on the props under it.
  const dvec2 middle = sum / count;
  const double height = land.height(
      grid.positionOf(grid.volumeLevel, dvec2(opening.tile * world::kEditTileCells) + middle), 0, Land::Stage::Roads);
  opening.middle =
      dvec3(middle.x, 0, middle.y) * double(world::kUnitsPerCell) + dvec3(0, height / world::unitOfVolumes(grid).y, 0);
  opening.area.y = float(world::snapped(count * cell.x * cell.y, world::kDepthStep));
}

bool reaches(const Carving& carving, const Tunnel& tunnel) {
  const double room = tunnel.bankFoot() + 2;
  const Region region = carving.region(room);
  for (const Tunnel::Station& station : tunnel.stations) {
    for (size_t i = 1; i < carving.path.size() && region.contains(xz(station.at)); ++i) {
      if (!carving.manner.banked && Stretch(carving, i).depthsOf(station.at).x + carving.manner.bumps > -room)
        return true;
    }
  }
  return false;
}

Box tilesUnder(const world::EditGrid& grid, int level, const Region& region) {
  return {tileNearest(grid, level, region.low).at, tileNearest(grid, level, region.high).at + 1};
}

bool softens(const Carving& carving) { return carving.manner.kind == Carving::Kind::Soften; }

}  // namespace

double Volumes::margin() const { return (kBandCells + 1) * store_.grid().cellWidth(store_.grid().volumeLevel); }

void Volumes::reshape(const Region& region) {
  if (!works_.empty()) reshaped_.push_back(world::widened(region, dvec2(margin())));
}

void Volumes::adopt(uint32_t order, const Edit& edit) {
  Work work = workOf(manifest_, edit, nullptr);
  if (work.tunnel) {
    // The tiles may hold it in either form.
    work.carvings = carvingsOf(*work.tunnel);
    ungraded_.insert(order);
  }
  works_[order] = std::make_shared<Work>(std::move(work));
}

void Volumes::mark(const Region& region, bool onlyGround) {
  const world::EditGrid& grid = store_.grid();
  changed_.push_back(region);
  if (!world::overlap(region, manifest_.terrain.heights.extent())) return;
  tilesUnder(grid, grid.volumeLevel, region).forEach([&](ivec2 at) {
    due_.try_emplace(grid.codeOf({grid.volumeLevel, at}), true).first->second &= onlyGround;
  });
}

void Volumes::markTunnel(const Tunnel& tunnel, const Region& within) {
  const world::EditGrid& grid = store_.grid();
  for (size_t i = 1; i < tunnel.stations.size(); ++i) {
    const Region region = tunnel.regionOf(i - 1, i);
    if (!world::overlap(region, within)) continue;
    tilesUnder(grid, grid.featureLevel, region).forEach([&](ivec2 at) {
      unswept_.insert(grid.codeOf({grid.featureLevel, at}));
    });
  }
}

void Volumes::markUnshared(const Work& own, const Work& other) {
  if (own.tunnel) markTunnel(*own.tunnel, own.region);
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
    if (work->tunnel) markTunnel(*work->tunnel, region);
    if (!work->hole.empty())
      mark({glm::max(work->region.low, region.low), glm::min(work->region.high, region.high)}, false);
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
  const uint32_t first = reshaped_.empty() && !replaced_.empty() ? replaced_.begin()->first + 1 : 0;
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
  const world::EditGrid& grid = store_.grid();
  const dvec2 near(4 * world::kEditTileCells * margin()), tile = grid.regionOf({grid.featureLevel}).size();
  std::vector<Region> regions;
  const auto add = [&](const WorkPointer& work) {
    if (work) regions.push_back(world::widened(work->region, work->tunnel ? tile : near));
  };
  for (const Region& region : reshaped_) regions.push_back(world::widened(region, near));
  for (const auto& [order, before] : replaced_) {
    add(before);
    if (works_.contains(order)) add(works_[order]);
  }
  while (!regions.empty() && !ungraded_.empty()) {
    const Region region = regions.back();
    regions.pop_back();
    for (const uint32_t order : ungraded_) {
      if (replaced_.contains(order) || !world::overlap(works_[order]->region, region)) continue;
      add(works_[order]);
      replace(order, land);
    }
  }
}

void Volumes::chooseMarched() {
  // What may reach a tunnel: the other edits' carvings, and then those of each tunnel that they do reach.
  std::vector<WorkPointer> carved;
  std::map<uint32_t, WorkPointer> swept, chosen;
  for (const auto& [order, work] : works_) {
    if (!work->tunnel && !work->carvings.empty()) carved.push_back(work);
    if (work->tunnel && (replaced_.contains(order) || !ungraded_.contains(order))) swept[order] = work;
  }
  const auto formOf = [](const WorkPointer& work, bool marched) -> WorkPointer {
    if (work->carvings.empty() != marched) return work;
    return std::make_shared<Work>(Work{.carvings = marched ? carvingsOf(*work->tunnel) : std::vector<Carving>(),
                                       .tunnel = work->tunnel,
                                       .region = work->region});
  };
  for (size_t i = 0; i < carved.size(); ++i) {
    std::erase_if(swept, [&, other = carved[i]](const auto& entry) {
      const auto& [order, work] = entry;
      const auto meets = [&](const Carving& carving) { return reaches(carving, *entry.second->tunnel); };
      if (!world::overlap(work->region, other->region) || std::ranges::none_of(other->carvings, meets)) return false;
      carved.push_back(chosen[order] = formOf(work, true));
      return true;
    });
  }
  for (const auto& [order, work] : swept) chosen[order] = formOf(work, false);
  for (const auto& [order, work] : chosen) {
    if (work != works_[order]) replaced_.try_emplace(order, std::exchange(works_[order], work));
  }
}

bool Volumes::onlyGrows() const {
  if (!reshaped_.empty() || replaced_.size() != 1 || works_.empty()) return false;
  const auto& [order, before] = *replaced_.begin();
  const auto& [last, now] = *works_.rbegin();
  if (order != last || order != growing_ || !before || before->carvings.size() != 1 || now->carvings.size() != 1)
    return false;
  const Carving &shorter = before->carvings[0], &longer = now->carvings[0];
  return longer.manner.kind <= Carving::Kind::Fill && longer.manner == shorter.manner &&
         std::ranges::mismatch(shorter.path, longer.path).in1 == shorter.path.end();
}

void Volumes::keepSampled() {
  constexpr size_t kMostTiles = 32;
  if (!onlyGrows()) sampled_.clear();
  growing_ = works_.empty() ? 0 : works_.rbegin()->first;
  if (sampled_.size() + due_.size() > kMostTiles)
    std::erase_if(sampled_, [&](const auto& entry) { return !due_.contains(entry.first); });
  for (auto due = due_.begin(); due != due_.end() && sampled_.size() < kMostTiles; ++due)
    sampled_.try_emplace(due->first);
}

void Volumes::sweep(TileKey key, Land& land) {
  std::vector<TunnelInTile> tunnels;
  for (const auto& [order, work] : works_) {
    if (work->tunnel && world::overlap(work->region, store_.grid().regionOf(key)))
      tunnels.push_back({work->tunnel.get(), !work->carvings.empty()});
  }
  ancestors_.setVolume(key, sweptTunnels(store_.grid(), key, tunnels, land), &EditTile::tunnels);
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
  Sampled unkept;
  Sampled& sampled = sampled_.contains(grid.codeOf(key)) ? sampled_[grid.codeOf(key)] : unkept;
  auto parts = meshOfTile(grid, key.at, stretches, field, land, uint8_t(usualRock(manifest_)),
                          onlyGround && before && before->openings.empty(), sampled);
  if (!parts) return false;
  thin(grid, key.level, tolerance, *parts);
  for (const Work* work : near) {
    if (!work->hole.empty()) cutHole(grid, *work, land, parts->openings.front());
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
    const auto holdsMouth = [tunnel = work->tunnel.get()](const Region& region) {
      return region.contains(xz(tunnel->stations.front().at)) || region.contains(xz(tunnel->stations.back().at));
    };
    if (work->tunnel && std::ranges::any_of(reshaped_, holdsMouth)) redefine(order);
  }
  for (const uint32_t order : redefined_) replace(order, land);
  gradeAdopted(land);
  chooseMarched();
  for (const auto& [order, earlier] : replaced_) {
    static const Work kNone;
    const Work& before = earlier ? *earlier : kNone;
    const Work& now = works_.contains(order) ? *works_[order] : kNone;
    markUnshared(before, now);
    markUnshared(now, before);
  }
  for (const Region& region : reshaped_) markReshaped(region);
  markSoftened();
  for (const uint64_t code : std::exchange(unswept_, {})) sweep(grid.keyOf(code).value_or(TileKey()), land);

  keepSampled();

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
  if (store_.incomplete) sampled_.clear();
  redefined_.clear();
  reshaped_.clear();
  changed_.clear();
  due_.clear();
}

}  // namespace farfield::editor
