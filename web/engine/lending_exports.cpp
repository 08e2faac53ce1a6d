#include "engine/open_world.h"
#include "physics/site_scenery.h"
#include "renderer/api/world_state.h"
#include "world/edits/edit_codec.h"

// What other modules read of the world; see borrowed/borrowed_tiles.h. Each is null while it is not at hand, and asking
// makes it come.

namespace farfield::bridge {
namespace {

const Lent* lend(const void* data, size_t size) {
  static Bytes bytes;
  static Lent lent;
  bytes.assign(static_cast<const uint8_t*>(data), static_cast<const uint8_t*>(data) + size);
  return &(lent = {bytes.data(), size});
}

template <class T>
const Lent* lend(const std::optional<std::vector<T>>& items) {
  return items ? lend(items->data(), items->size() * sizeof(T)) : nullptr;
}

stream::Site& openSite() { return opened.world->state().site; }

}  // namespace

FF_EXPORT const Lent* lendTile(TileRole role, int level, int x, int y) {
  const world::Terrain& terrain = openSite().manifest().terrain;
  const world::TileKey key{level, {x, y}};
  if (role != TileRole::Edits) {
    const auto tile = openSite().tile(role == TileRole::Heights ? terrain.heights : terrain.masks, key);
    return tile ? lend(tile->values.data(), tile->values.size() * sizeof(float)) : nullptr;
  }
  const auto edits = openSite().editTile(key);
  if (!edits) return nullptr;
  Bytes bytes;
  world::appendEditTile(world::EditGrid(terrain.heights).codeOf(key), *edits, world::Packing::Plain, bytes);
  return lend(bytes.data(), bytes.size());
}

FF_EXPORT const Lent* lendTrees(double west, double north, double east, double south) {
  return lend(physics::SiteScenery(openSite()).treesIn({{west, north}, {east, south}}));
}

FF_EXPORT const Lent* lendTriangles(bool ofProp, uint32_t index, float tolerance) {
  return lend(physics::SiteScenery(openSite()).trianglesOf({ofProp, index}, tolerance));
}

/// Empty if it has not happened yet.
FF_EXPORT const Lent* lendChange(uint32_t serial) {
  const auto change = openSite().change(serial);
  return change ? lend(&*change, sizeof(world::Change)) : lend(nullptr, 0);
}

}  // namespace farfield::bridge
