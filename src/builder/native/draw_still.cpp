#include <algorithm>

#include "builder/page/still_picture.h"
#include "core/native/webp.h"
#include "renderer/native/offscreen.h"
#include "stream/native/site_folder.h"
#include "world/edits/edit_grid.h"

namespace farfield::builder {
namespace {

/// A heavily edited view needs more than a visitor keeps, and each tile that comes again is filled in again.
constexpr uint64_t kStillCacheBytes = 512 << 20;

/// Without the fine maps and atlases, which take a processor longer to unpack than a small picture takes to draw.
world::Manifest coarsened(world::Manifest manifest) {
  for (world::GroundLayer& layer : manifest.layers) layer.maps.resize(1);
  for (world::Species& species : manifest.species) {
    species.atlas.levels.resize(std::min<size_t>(species.atlas.levels.size(), 2));
  }
  return manifest;
}

/// A frame fills the terrain's levels and caches anew for the tiles that came since the last, which takes a processor
/// about a second each time. With these at hand, the first frame does it for good.
void fetchTilesAround(dvec2 eye, stream::Site& site) {
  const auto around = [](dvec2 tile, int reach, const world::Box& all) {
    return world::Box{ivec2(tile), ivec2(tile) + 1}.grown(reach).within(all);
  };
  const world::Terrain& terrain = site.manifest().terrain;
  for (const world::Pyramid* pyramid : {&terrain.heights, &terrain.masks, &terrain.drape}) {
    for (int level = 0; *pyramid && level < pyramid->levels(); ++level) {
      const dvec2 tile = (eye - pyramid->origin) / pyramid->spacing / double(pyramid->tileCells << level);
      around(tile, 2, {ivec2(0), pyramid->tileCount(level)}).forEach([&](ivec2 at) {
        site.tile(*pyramid, {level, at});
      });
    }
  }
  const world::EditGrid grid(terrain.heights);
  for (int level = grid.finest; level <= grid.top; ++level) {
    const dvec2 tile = (eye - grid.origin) / grid.cellSize(level) / double(world::kEditTileCells);
    around(tile, 9, grid.tilesAt(level)).forEach([&](ivec2 at) { site.editTile({level, at}); });
  }
  site.update(0, true);
}

bool startsInDenseWood(stream::SiteFolder& site) {
  constexpr double kReach = 100;
  constexpr size_t kMostTrees = 5000;
  const dvec2 eye = xz(site.manifest().start.eye);
  world::Surface surface = site.surface();
  const auto trees = world::treesIn(site.manifest(), surface, site, {eye - kReach, eye + kReach});
  return trees && trees->size() > kMostTrees;
}

/// A processor takes seconds for each frame of a very dense wood, most of them for its shadows. So the trees cast none,
/// are coarser, and are not drawn while they load.
void loadDenseWood(renderer::Offscreen& offscreen, uvec2 size) {
  constexpr int kMostFrames = 20;
  offscreen.settings.lighting.shadowDistance = 0;
  offscreen.settings.pixelError = 4;
  for (int frame = 0; frame < kMostFrames && !offscreen.scene.loaded(); ++frame)
    offscreen.draw({.camera = offscreen.site.manifest().start.camera(), .immediate = true, .sketch = true}, size);
  offscreen.scene.disturb();
}

}  // namespace

Result<Bytes> drawStill(const std::filesystem::path& site) {
  FF_TRY(const auto folder, stream::SiteFolder::open(site));
  const world::Manifest& manifest = folder->manifest();
  FF_TRY(const gpu::NativeDevice native, gpu::openDevice());
  renderer::Offscreen offscreen(*native.device, folderSource(site.string()),
                                native.software ? coarsened(manifest) : manifest, kStillCacheBytes);
  const uvec2 size = native.software ? uvec2(640, 360) : uvec2(960, 540);
  if (native.software) {
    // The frames of anti-aliasing and fine shadows would outlast the rest of a rebuild.
    offscreen.settings.picture.antiAliasing = false;
    offscreen.settings.lighting.shadowMapSize = 256;
    fetchTilesAround(xz(manifest.start.eye), offscreen.site);
    if (startsInDenseWood(*folder)) loadDenseWood(offscreen, size);
  }
  FF_TRY(const Image picture, offscreen.render(manifest.start.camera(), size));
  return encodeWebp(picture, 70);
}

}  // namespace farfield::builder
