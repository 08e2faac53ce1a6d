#include "terrain/stack/tile_pool.h"

#include <algorithm>

namespace farfield::terrain {

std::vector<uint32_t> TilePool::hold(std::span<const std::shared_ptr<const world::Tile>> tiles, size_t valuesPerTile) {
  // A still picture reads all its tiles at once. The room for that is given back when it is no longer needed.
  if (tiles.size() > slots_.size() || slots_.empty() || (slots_.size() > usualCount_ && tiles.empty())) {
    slots_.assign(std::max(tiles.size(), usualCount_), {});
    buffer_ = device_.createBuffer("terrain tiles", slots_.size() * valuesPerTile * sizeof(float));
  }
  ++uses_;
  const auto slotOf = [&](const auto& tile) {
    return std::ranges::find_if(slots_, [&](const Slot& slot) { return slot.tile.lock() == tile; });
  };
  for (const auto& tile : tiles) {
    if (const auto slot = slotOf(tile); slot != slots_.end()) slot->lastUse = uses_;
  }
  std::vector<uint32_t> starts;
  for (const auto& tile : tiles) {
    auto slot = slotOf(tile);
    if (slot == slots_.end()) {
      slot = std::ranges::min_element(slots_, {}, &Slot::lastUse);
      *slot = {tile, uses_};
      device_.write(buffer_, tile->values, size_t(slot - slots_.begin()) * valuesPerTile * sizeof(float));
    }
    starts.push_back(uint32_t(size_t(slot - slots_.begin()) * valuesPerTile));
  }
  return starts;
}

}  // namespace farfield::terrain
