#include "fuzz/plot.h"
#include "fuzz/require.h"
#include "solids/masonry.h"
#include "world/edits/edit_codec.h"
#include "world/edits/volumes_near.h"
#include "world/stand.h"

namespace {

using namespace farfield;

struct Pack final : world::EditSource {
  Pack(const world::Pyramid& heights, world::EditTiles tiles) : grid(heights), tiles(std::move(tiles)) {}
  std::shared_ptr<const world::EditTile> editTile(world::TileKey key) override {
    return world::tileIn(tiles, grid.codeOf(key));
  }

  world::EditGrid grid;
  world::EditTiles tiles;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static test::Plot plot;
  const auto tiles = world::decodeEditPack(plot.manifest, {data, size});
  if (!tiles) return 0;
  for (const auto& [code, tile] : *tiles) {
    if (tile->solids)
      test::require(solids::masonryOf(*tile->solids, dvec3(0), 0, plot.manifest.layers).lods.size() == 1);
  }
  Pack pack(plot.manifest.terrain.heights, *tiles);
  world::Surface surface(plot.manifest.terrain, plot, &pack);
  world::Box{{-4, -3}, {5, 4}}.forEach([&](ivec2 at) {
    const dvec2 position = 8.6 * dvec2(at);
    test::require(std::isfinite(surface.height(position).value_or(NAN)) && surface.edits()->paintAt(position) &&
                  surface.edits()->boundsAt(position, {100, 110}));
  });
  test::require(world::raycast(surface, {-34, 200, -24}, {0.1, -1, 0.1}).has_value());
  const dvec2 corner = plot.manifest.terrain.heights.origin + 1.0;
  test::require(world::topmostAt(surface, corner) && world::isSheltered(surface, {corner.x, 90, corner.y}).has_value());
  if (const auto openings = world::Openings::in(surface, {corner, corner + 4.0}))
    openings->forEachWholePart({corner, corner + 4.0},
                               [](const Region& part) { test::require(part.low.x <= part.high.x); });
  std::vector<world::Tree> trees;
  const world::Stand stand = world::standsOf(plot.manifest).front();
  test::require(world::placeTrees(plot.manifest, stand, surface, ivec2(0), stand.cells, 0, trees));
  return 0;
}
