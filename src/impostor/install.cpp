#include "impostor/install.h"

#include "gpu/compression/compression.h"
#include "gpu/paint.h"

namespace farfield::impostor {
namespace {

constexpr std::string_view kInstallShader = "impostor/install.wgsl";
/// Depth moves outlines and shadows, where roughness and translucency only shade.
constexpr vec4 kShapeChannels{4, 0.25f, 1, 0};

gpu::Scope scopeOf(const AtlasTextures& level) {
  return gpu::Scope().set("levelColors", level.color).set("levelNormals", level.normal).set("levelShapes", level.shape);
}

}  // namespace

void installAtlas(gpu::Commands& commands, AtlasTextures level, uint32_t tilePixels, uint32_t mips,
                  const AtlasTextures& pool, uvec2 origin) {
  for (uint32_t mip = 0; mip < mips; ++mip) {
    if (mip > 0) {
      const gpu::Scope finer = scopeOf(level);
      level = {gpu::painted(commands, {kInstallShader, "halveColors"}, finer, level.color.size / 2U),
               gpu::painted(commands, {kInstallShader, "halveNormals"}, finer, level.normal.size / 2U),
               gpu::painted(commands, {kInstallShader, "halveShapes"}, finer, level.shape.size / 2U)};
    }
    const gpu::Scope scope = scopeOf(level).set("levelTile", commands.uniform(ivec2(int(tilePixels >> mip))));
    const gpu::TextureRegion place{.origin = origin >> mip, .mip = mip};
    const gpu::Texture padded = gpu::painted(commands, {kInstallShader, "padColors"}, scope, level.color.size);
    gpu::storeCompactly(commands, padded, pool.color, place, {.shown = level.color, .alphaIsCoverage = true});
    gpu::paint(commands, {kInstallShader, "padNormals"}, scope, padded, {});
    gpu::storeCompactly(commands, padded, pool.normal, place, {.shown = level.color});
    gpu::storeCompactly(commands, level.shape, pool.shape, {.origin = place.origin / 2U, .mip = mip},
                        {.channels = kShapeChannels});
  }
}

}  // namespace farfield::impostor
