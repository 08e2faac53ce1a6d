#pragma once

#include <map>

#include "bridge/bridge.h"
#include "world/manifest.h"
#include "world/surface.h"

/// For the modules that are loaded on demand and read the engine's world. The other halves are `lend` of
/// src/engine.ts, and engine/lending_exports.cpp.
namespace farfield::bridge {

/// Calls a function of the engine that lends bytes, and gives their size, or -1. `takeBorrowed` then copies them.
int askToBorrow(const char* function, std::initializer_list<double> arguments);
void takeBorrowed(void* to);

/// Nothing while the engine does not have them.
template <class T>
std::optional<std::vector<T>> borrow(const char* function, std::initializer_list<double> arguments) {
  const int bytes = askToBorrow(function, arguments);
  if (bytes < 0) return std::nullopt;
  std::vector<T> items(size_t(bytes) / sizeof(T));
  takeBorrowed(items.data());
  return items;
}

/// It keeps the heights and masks, which never change. The manifest must outlive it.
class BorrowedTiles : public world::TileSource, public world::EditSource {
 public:
  explicit BorrowedTiles(const world::Manifest& manifest) : manifest_(manifest) {}

  std::shared_ptr<const world::Tile> tile(const world::Pyramid& pyramid, world::TileKey key) override;
  std::shared_ptr<const world::EditTile> editTile(world::TileKey key) override;
  world::EditSource* edits() override { return this; }

  /// Forgets them all if they take more than this.
  void trim(size_t mostBytes);

 private:
  const world::Manifest& manifest_;
  std::map<std::pair<TileRole, size_t>, std::shared_ptr<const world::Tile>> kept_;
  size_t keptBytes_ = 0;
};

}  // namespace farfield::bridge
