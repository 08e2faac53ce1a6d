#pragma once

#include "world/manifest.h"

namespace farfield::world {

/// Small for a site, or quick for the way from an editor to a world.
enum class Packing { Compressed, Plain };

/// Appends a tile to a pack, which is no more than its tiles one after the other.
void appendEditTile(uint64_t code, const EditTile& tile, Packing packing, Bytes& pack);
Result<EditTiles> decodeEditPack(const Manifest& manifest, std::span<const uint8_t> pack);

/// Each tile of a pack as its code and its bytes, which are not looked into.
Result<std::vector<std::pair<uint64_t, std::span<const uint8_t>>>> splitEditPack(std::span<const uint8_t> pack);

Bytes encodeRevision(const Revision& revision);
Result<Revision> decodeRevision(const Manifest& manifest, std::span<const uint8_t> bytes);

}  // namespace farfield::world
