#include "renderer/shading/water/water_layer.h"

#include "renderer/shading/targets.h"
#include "renderer/shading/water/water.layout.h"

namespace farfield::renderer {
namespace {

/// The angles, in radians, that a texel of the mirror may span. Ripples are much wider on screen than they are high.
constexpr vec2 kMirrorTexelAngles{0.0045f, 0.003f};

}  // namespace

gpu::Scope WaterLayer::find(gpu::Frame& frame, const gpu::Scope& scope) {
  ensureTarget(frame.commands.device(), tiles_, WGPUTextureFormat_RG16Float,
               divideRoundingUp(frame.view.size, uvec2(wgsl::kWaterTilePixels)));
  drawPicture(frame.commands, "water", {{tiles_}}, {"renderer/shading/water/tiles.wgsl", "findWetTile"}, scope);
  return gpu::Scope().set("wetTiles", tiles_);
}

void WaterLayer::draw(gpu::Frame& frame, gpu::Scope& scope, const gpu::RenderTargets& targets,
                      const gpu::Texture& spare) {
  const View& view = frame.view;
  const vec2 pixels(wholePixels(view, kMirrorTexelAngles.x, 4), wholePixels(view, kMirrorTexelAngles.y, 3));
  const vec2 mirrorSize = glm::ceil(vec2(view.size) / pixels);
  gpu::Device& device = frame.commands.device();
  ensureTarget(device, mirror_, WGPUTextureFormat_RGBA16Float, mirrorSize);

  scope.set("waterLayer", frame.commands.uniform(wgsl::WaterUniform{pixels, 1.0f / (mirrorSize * pixels)}));
  scope.set("mirrorPicture", mirror_);
  gpu::Scope inputs{&scope};
  inputs.set("dryRadiance", targets.colors.front()).set("keptRadiance", spare);
  const auto drawWet = [&](const char* label, const gpu::RenderTargets& into, const gpu::Kernel& fragment) {
    auto pass = frame.commands.render(label, into);
    pass.use({.file = fragment.file, .vertex = "wetTileCorner", .fragment = fragment.entry}, inputs);
    pass.draw(6 * tiles_.size.x * tiles_.size.y);
  };
  drawWet("mirror", {.colors = {mirror_}, .clearColor = vec4(0)},
          {"renderer/shading/water/mirror.wgsl", "reflectPixel"});
  drawWet("water", {{spare}}, {"renderer/shading/water/surface.wgsl", "keepRadiance"});
  drawWet("water", targets, {"renderer/shading/water/surface.wgsl", "shadeWater"});
}

}  // namespace farfield::renderer
