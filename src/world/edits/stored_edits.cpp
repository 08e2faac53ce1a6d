#include "world/edits/stored_edits.h"

#include <algorithm>

namespace farfield::world {

const EditPack& StoredEdits::packOf(uint64_t code) const {
  return *(std::ranges::upper_bound(packs, code, {}, &EditPack::first) - 1);
}

Status StoredEdits::check() const {
  const auto disordered = [](const EditPack& a, const EditPack& b) { return a.first >= b.first; };
  const bool sound = (packs.empty() || packs.front().first == 0) &&
                     std::ranges::adjacent_find(packs, disordered) == packs.end() &&
                     std::ranges::all_of(packs, [](const EditPack& pack) { return bool(pack.file); }) && rise >= 0 &&
                     fall >= 0 && bulk >= 0 && bulk <= kLargestSolid && rise + fall <= 100 * kMaxHeight;
  if (!sound) return fail("their table is damaged");
  return {};
}

std::shared_ptr<const EditTile> tileIn(const EditTiles& tiles, uint64_t code) {
  const auto found = std::ranges::lower_bound(tiles, code, {}, &EditTiles::value_type::first);
  return found != tiles.end() && found->first == code ? found->second : emptyEditTile();
}

size_t memoryOf(const EditTiles& tiles) {
  // Features copies each point about ten times, in those few tiles that are looked at closely.
  constexpr size_t kCopies = 2;
  size_t bytes = 0;
  for (const auto& [code, tile] : tiles) {
    bytes += sizeof(EditTile);
    for (const Sheet* sheet : {&tile->own, &tile->finer}) {
      for (const auto& plane : *sheet) bytes += sizeof(Plane) + plane->values.size() * sizeof(int32_t);
    }
    if (tile->solids) bytes += tile->solids->size() * sizeof(Solid);
    for (const Volume* volume : {tile->volume.get(), tile->tunnels.get()}) {
      if (volume) bytes += std::span(volume->vertices).size_bytes() + std::span(volume->triangles).size_bytes();
    }
    if (!tile->features) continue;
    for (const Shape& shape : tile->features->whole().shapes)
      bytes += kCopies * shape.points.size() * sizeof(ShapePoint);
  }
  return bytes;
}

}  // namespace farfield::world
