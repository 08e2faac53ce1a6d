#include "fuzz/require.h"
#include "world/placement.h"
#include "world/record.h"
#include "world/tile_codec.h"

namespace farfield::world {
namespace {

class FlatTiles final : public TileSource {
 public:
  std::shared_ptr<const Tile> tile(const Pyramid& pyramid, TileKey key) override {
    test::require(key.level >= 0 && key.level < pyramid.levels() && pyramid.indexOf(key) < pyramid.tiles.size());
    const int side = tileSide(pyramid);
    return std::make_shared<Tile>(side, std::vector<float>(size_t(side) * size_t(side) * size_t(pyramid.channels)));
  }
};

void use(const Manifest& manifest) {
  FlatTiles tiles;
  Surface surface(manifest.terrain, tiles);
  for (const dvec2 position : {dvec2(0), manifest.terrain.heights.extent().high}) {
    test::require(std::isfinite(surface.at(position).value().height));
    if (const auto& place = manifest.terrain.georeference) test::require(std::isfinite(place->lonLatOf(position).y));
  }
  for (const FileRef& file : filesOf(manifest)) test::require(bool(file));
}

}  // namespace
}  // namespace farfield::world

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace farfield::world;
  if (const auto manifest = decodeManifest({data, size})) use(*manifest);
  // Taken as a bare record and given a checksum, the input gets as far as the checks of its values.
  if (const auto record = decodeRecord<Manifest>({data, size})) {
    if (const auto manifest = decodeManifest(encodeManifest(*record))) use(*manifest);
  }
  return 0;
}
