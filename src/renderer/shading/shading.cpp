#include "renderer/shading/shading.h"

#include <algorithm>

#include "renderer/shading/shading.layout.h"

namespace farfield::renderer {
namespace {

/// The angles, in radians, that a texel of the haze's table and of the sky's picture may span.
/// Far clouds are much wider on screen than they are high.
constexpr float kHazeTexelAngle = 0.01f, kSoftTexelWidth = 0.0045f, kSoftTexelHeight = 0.002f;

void drawBands(gpu::Frame& frame, const Layers& layers, const std::vector<gpu::Texture>& colors,
               const gpu::Scope& scope) {
  const gpu::RenderTargets targets{.colors = colors, .depth = layers.buffers.depth, .depthReadOnly = true};
  const auto draw = [&](const char* label, bool near) {
    gpu::Scope band{&scope, near ? &layers.materials.near : &layers.materials.far};
    band.define("READS_SHADOW_MAPS", near && layers.light.shadowMaps).define("FRINGES", !near && layers.woods.shown);
    auto pass = frame.commands.render(label, targets);
    pass.use({.file = "renderer/shading/composite.wgsl",
              .vertex = "band",
              .fragment = "shadePixel",
              .depthCompare = near ? WGPUCompareFunction_Less : WGPUCompareFunction_GreaterEqual,
              .depthWrite = false},
             band);
    pass.draw(3);
  };
  if (layers.materials.nearReach > 0 || layers.light.shadowMaps) draw("near shading", true);
  draw("far shading", false);
}

}  // namespace

gpu::Scope Shading::shade(gpu::Frame& frame, const Layers& layers, const ShadingTarget& target) {
  const View& view = frame.view;
  const lighting::Illumination& light = layers.light;
  wgsl::ShadingUniform uniform{
      .softPixels = {wholePixels(view, kSoftTexelWidth, 4), wholePixels(view, kSoftTexelHeight, 2)},
      .hazePixels = wholePixels(view, kHazeTexelAngle, 16),
      .bandDepth = view.nearPlane / std::max(layers.materials.nearReach, view.nearPlane)};
  gpu::Device& device = frame.commands.device();
  const vec2 hazeSize = glm::ceil(vec2(view.size) / uniform.hazePixels),
             softSize = glm::ceil(vec2(view.size) / uniform.softPixels);
  uniform.hazePerPixel = 1.0f / (hazeSize * uniform.hazePixels);
  uniform.softPerPixel = 1.0f / (softSize * uniform.softPixels);
  if (light.hazy) ensureTarget(device, haze_, WGPUTextureFormat_RGBA16Float, hazeSize);
  if (!light.plainSky) ensureTarget(device, backdrop_, WGPUTextureFormat_RGBA16Float, softSize);

  gpu::Scope scope{&frame.scope, &layers.ground.scope, &light.scope, &layers.materials.scope, &layers.woods.scope};
  scope.set("sceneDepth", layers.buffers.depth).set("sceneSurfaces", layers.buffers.surfaces);
  scope.define("SURFACES", bool(layers.buffers.surfaces)).define("PROBE", bool(target.probe));
  scope.define("TO_DISPLAY", target.display != nullptr).define("FINISHES", layers.buffers.finishes);
  if (target.display) scope.add(*target.display);
  scope.set("hazeTable", haze_).set("backdropPicture", backdrop_);
  scope.set("shading", frame.commands.uniform(uniform));

  const auto fill = [&](const char* label, const gpu::Texture& picture, const gpu::Kernel& fragment) {
    drawPicture(frame.commands, label, {{picture}}, fragment, scope);
  };
  if (light.hazy) fill("haze", haze_, {"renderer/shading/haze.wgsl", "fillHaze"});
  if (!light.plainSky) fill("sky", backdrop_, {"renderer/shading/backdrop.wgsl", "fillBackdrop"});
  std::vector colors{target.color};
  if (target.probe) colors.push_back(target.probe);
  // With a drape, shading already reads the 16 textures that WebGPU allows.
  scope.define("WET_TILES", light.water && scope.flag("GROUND_DRAPE") == false);
  if (light.water) scope.add(water_.find(frame, scope));
  drawBands(frame, layers, colors, scope);
  scope.define("READS_SHADOW_MAPS", light.shadowMaps);
  if (light.water) water_.draw(frame, scope, {colors}, layers.buffers.surfaces);
  return scope;
}

}  // namespace farfield::renderer
