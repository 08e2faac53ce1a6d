#include <algorithm>

#include "builder/page/still_picture.h"
#include "core/native/webp.h"
#include "renderer/native/offscreen.h"
#include "stream/native/site_folder.h"

namespace farfield::builder {
namespace {

/// Without the fine maps and atlases, which take a processor longer to unpack than a small picture takes to draw.
world::Manifest coarsened(world::Manifest manifest) {
  for (world::GroundLayer& layer : manifest.layers) layer.maps.resize(1);
  for (world::Species& species : manifest.species) {
    species.atlas.levels.resize(std::min<size_t>(species.atlas.levels.size(), 2));
  }
  return manifest;
}

}  // namespace

Result<Bytes> drawStill(const std::filesystem::path& site) {
  FF_TRY(const auto folder, stream::SiteFolder::open(site));
  const world::Manifest& manifest = folder->manifest();
  FF_TRY(const gpu::NativeDevice native, gpu::openDevice());
  renderer::Offscreen offscreen(*native.device, folderSource(site.string()),
                                native.software ? coarsened(manifest) : manifest);
  if (native.software) {
    // The frames of anti-aliasing and fine shadows would outlast the rest of a rebuild.
    offscreen.settings.picture.antiAliasing = false;
    offscreen.settings.lighting.shadowMapSize = 256;
  }
  FF_TRY(const Image picture,
         offscreen.render(manifest.start.camera(), native.software ? uvec2(640, 360) : uvec2(960, 540)));
  return encodeWebp(picture, 70);
}

}  // namespace farfield::builder
