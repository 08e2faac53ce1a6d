#include "editor/tile_store.h"

#include <algorithm>
#include <utility>

namespace farfield::editor {

TilePointer TileStore::editTile(TileKey key) {
  const uint64_t code = grid_.codeOf(key);
  if (const auto found = tiles_.find(code); found != tiles_.end()) return found->second.tile;
  if (!published_) return world::emptyEditTile();
  TilePointer tile = published_->editTile(key);
  incomplete |= !tile;
  return tile ? (tiles_[code].tile = std::move(tile)) : world::emptyEditTile();
}

void TileStore::set(TileKey key, EditTile tile) {
  const uint64_t code = grid_.codeOf(key);
  const TilePointer before = editTile(key);
  // The real tile must still be fetched after the roll-back.
  if (incomplete) return;
  committed_.try_emplace(code, before);
  remembered_.earlier.try_emplace(code, before);
  tiles_[code] = {std::make_shared<const EditTile>(std::move(tile)), true};
}

void TileStore::rollBack() {
  for (auto& [code, tile] : std::exchange(committed_, {})) tiles_[code].tile = std::move(tile);
  incomplete = false;
}

std::map<uint64_t, TilePointer> TileStore::commit() { return std::exchange(committed_, {}); }

TilePointer TileStore::Remembered::editTile(TileKey key) {
  const auto found = earlier.find(store.grid_.codeOf(key));
  return found != earlier.end() ? found->second : store.editTile(key);
}

world::EditTiles TileStore::replaced() const {
  world::EditTiles tiles;
  for (const auto& [code, entry] : tiles_) {
    if (entry.replaced) tiles.emplace_back(code, entry.tile);
  }
  std::ranges::sort(tiles, {}, &world::EditTiles::value_type::first);
  return tiles;
}

}  // namespace farfield::editor
