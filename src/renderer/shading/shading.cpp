#include "renderer/shading/shading.h"

#include <algorithm>

#include "lighting/sky/weather.layout.h"

namespace farfield::renderer {
namespace {

void drawBands(gpu::Frame& frame, const Layers& layers, const std::vector<gpu::Texture>& colors,
               const gpu::Scope& scope, bool mayRest) {
  const gpu::RenderTargets targets{.colors = colors, .depth = layers.buffers.depth, .depthReadOnly = true};
  const auto draw = [&](const char* label, bool near) {
    gpu::Scope band{&scope, near ? &layers.materials.near : &layers.materials.far};
    band.define("READS_SHADOW_MAPS", near && layers.light.shadowMaps).define("FRINGES", !near && layers.woods.shown);
    band.define("CONTACT_SHADOWS", near && layers.light.contactShadows && layers.buffers.surfaces);
    band.define("FAR_BAND", !near).define("RESTS", !near && mayRest);
    auto pass = frame.commands.render(label, targets);
    pass.use({.file = "renderer/shading/composite.wgsl",
              .vertex = "band",
              .fragment = "shadePixel",
              .depthCompare = near ? WGPUCompareFunction_Less : WGPUCompareFunction_GreaterEqual,
              .depthWrite = false},
             band);
    pass.draw(3);
    if (near || !layers.light.starry || colors.size() > 1) return;
    pass.use({.file = "renderer/shading/sky/stars.wgsl",
              .vertex = "starCorner",
              .fragment = "shadeStar",
              .blend = gpu::Blend::Add,
              .depthCompare = WGPUCompareFunction_GreaterEqual,
              .depthWrite = false},
             band);
    pass.draw(3 * (1 + (layers.light.night > 0 ? wgsl::kStarCount : 0)));
  };
  if (layers.materials.nearReach > 0 || layers.light.shadowMaps) draw("near shading", true);
  draw("far shading", false);
}

}  // namespace

gpu::Scope Shading::shade(gpu::Frame& frame, const Layers& layers, const ShadingTarget& target,
                          const History::Plan& past) {
  const View& view = frame.view;
  const lighting::Illumination& light = layers.light;
  wgsl::ShadingUniform uniform = sky_.arrange(frame.commands.device(), view, light);
  uniform.bandDepth = view.nearPlane / std::max(layers.materials.nearReach, view.nearPlane);

  gpu::Scope scope{&frame.scope, &layers.ground.scope, &light.scope, &layers.materials.scope, &layers.woods.scope};
  scope.set("sceneDepth", layers.buffers.depth).set("sceneSurfaces", layers.buffers.surfaces);
  scope.define("SURFACES", bool(layers.buffers.surfaces)).define("PROBE", bool(target.probe));
  scope.define("TO_DISPLAY", target.display != nullptr).define("FINISHES", layers.buffers.finishes);
  if (target.display) scope.add(*target.display);
  if (target.history) scope.add(*target.history);
  scope.set("shading", frame.commands.uniform(uniform));

  sky_.draw(frame, light, past, scope);
  std::vector colors{target.color};
  if (target.probe) colors.push_back(target.probe);
  // With a drape, shading already reads the 16 textures that WebGPU allows.
  scope.define("WET_TILES", light.water && scope.flag("GROUND_DRAPE") == false);
  if (light.water) scope.add(water_.find(frame, scope));
  drawBands(frame, layers, colors, scope, target.history && !target.probe);
  scope.define("READS_SHADOW_MAPS", light.shadowMaps);
  if (light.water) water_.draw(frame, scope, {colors}, layers.buffers.surfaces);
  return scope;
}

}  // namespace farfield::renderer
