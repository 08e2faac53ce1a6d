#include "borrowed/borrowed_tiles.h"

#include "world/edits/edit_codec.h"

namespace farfield::bridge {
namespace {

// clang-format off
EM_JS(int, callLender, (const char* name, const double* values, size_t count), {
  Module.borrowed = Module.borrow(UTF8ToString(name), HEAPF64.subarray(values / 8, values / 8 + count));
  return Module.borrowed ? Module.borrowed.length : -1;
});
EM_JS(void, copyBorrowed, (void* to), { HEAPU8.set(Module.borrowed, to); Module.borrowed = null; });
// clang-format on

template <class T>
std::optional<std::vector<T>> borrowTile(TileRole role, world::TileKey key) {
  return borrow<T>("lendTile", {double(role), double(key.level), double(key.at.x), double(key.at.y)});
}

}  // namespace

int askToBorrow(const char* function, std::initializer_list<double> arguments) {
  return callLender(function, arguments.begin(), arguments.size());
}

void takeBorrowed(void* to) { copyBorrowed(to); }

std::shared_ptr<const world::Tile> BorrowedTiles::tile(const world::Pyramid& pyramid, world::TileKey key) {
  const TileRole role = &pyramid == &manifest_.terrain.heights ? TileRole::Heights : TileRole::Masks;
  auto& kept = kept_[{role, pyramid.indexOf(key)}];
  auto values = kept ? std::nullopt : borrowTile<float>(role, key);
  if (!values) return kept;
  keptBytes_ += values->size() * sizeof(float);
  return kept = std::make_shared<world::Tile>(pyramid.tileCells + 1 + 2 * world::Tile::kApron, *std::move(values));
}

std::shared_ptr<const world::EditTile> BorrowedTiles::editTile(world::TileKey key) {
  const auto bytes = borrowTile<uint8_t>(TileRole::Edits, key);
  if (!bytes) return nullptr;
  const auto tiles = world::decodeEditPack(manifest_, *bytes);
  return tiles ? tiles->front().second : nullptr;
}

void BorrowedTiles::trim(size_t mostBytes) {
  if (keptBytes_ <= mostBytes) return;
  kept_.clear();
  keptBytes_ = 0;
}

}  // namespace farfield::bridge
