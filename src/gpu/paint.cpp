#include "gpu/paint.h"

namespace farfield::gpu {

void paint(Commands& commands, const Kernel& fragment, const Scope& scope, const Texture& target,
           const TextureRegion& region) {
  auto pass = commands.render("textures",
                              {.colors = {commands.device().view(target, {.mip = region.mip, .layer = region.layer})}});
  pass.setViewport(region.origin, regionSize(target, region));
  pass.use({.file = fragment.file, .vertex = "fullscreen", .fragment = fragment.entry}, scope);
  pass.draw(3);
}

Texture painted(Commands& commands, const Kernel& fragment, const Scope& scope, uvec2 size) {
  Texture texture =
      commands.device().createTexture({.label = "painted", .size = size, .usage = WGPUTextureUsage_RenderAttachment});
  paint(commands, fragment, scope, texture, {});
  return texture;
}

void fillMips(Commands& commands, const Texture& texture, TextureRegion region, uint32_t endMip) {
  const Sampler sampler = commands.device().createSampler({.linearMips = false});
  while (region.mip + 1 < endMip) {
    Scope scope;
    scope.set("mipSampler", sampler).set("finerMip", commands.device().view(texture, {.mip = region.mip}));
    region = {.origin = region.origin / 2U, .size = region.size / 2U, .mip = region.mip + 1};
    paint(commands, {"gpu/mips.wgsl", "halve"}, scope, texture, region);
  }
}

}  // namespace farfield::gpu
