#include "renderer/shading/shading.h"

#include <algorithm>

#include "renderer/shading/shading.layout.h"

namespace farfield::renderer {
namespace {

/// The angles, in radians, that a texel of the haze's table and of a soft picture may span.
/// Ripples and far clouds are much wider on screen than they are high.
constexpr float kHazeTexelAngle = 0.01f, kSoftTexelWidth = 0.0045f, kSoftTexelHeight = 0.002f;

float wholePixels(const View& view, float angle, float most) {
  return std::clamp(std::floor(angle * view.focal), 1.0f, most);
}

void drawBands(gpu::Frame& frame, const Layers& layers, const ShadingTarget& target, const gpu::Scope& scope) {
  gpu::RenderTargets targets{.colors = {target.color}, .depth = layers.buffers.depth, .depthReadOnly = true};
  if (target.probe) targets.colors.push_back(target.probe);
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

const gpu::Texture& ensureTarget(gpu::Device& device, gpu::Texture& texture, WGPUTextureFormat format, uvec2 size) {
  if (texture.size != size)
    texture = device.createTexture({"picture", format, size, WGPUTextureUsage_RenderAttachment});
  return texture;
}

void drawPicture(gpu::Commands& commands, const char* label, const gpu::RenderTargets& targets,
                 const gpu::Kernel& fragment, const gpu::Scope& scope) {
  auto pass = commands.render(label, targets);
  pass.use({.file = fragment.file,
            .vertex = "fullscreen",
            .fragment = fragment.entry,
            .depthCompare = WGPUCompareFunction_Always},
           scope);
  pass.draw(3);
}

void Shading::shade(gpu::Frame& frame, const Layers& layers, const ShadingTarget& target) {
  const View& view = frame.view;
  const lighting::Illumination& light = layers.light;
  wgsl::ShadingUniform uniform{
      .previousFromWorld = target.previousFromWorld,
      .softPixels = {wholePixels(view, kSoftTexelWidth, 4), wholePixels(view, kSoftTexelHeight, 2)},
      .hazePixels = wholePixels(view, kHazeTexelAngle, 16),
      .bandDepth = view.nearPlane / std::max(layers.materials.nearReach, view.nearPlane)};
  gpu::Device& device = frame.commands.device();
  const vec2 hazeSize = glm::ceil(vec2(view.size) / uniform.hazePixels),
             softSize = glm::ceil(vec2(view.size) / uniform.softPixels);
  uniform.hazePerPixel = 1.0f / (hazeSize * uniform.hazePixels);
  uniform.softPerPixel = 1.0f / (softSize * uniform.softPixels);
  if (light.hazy) ensureTarget(device, haze_, WGPUTextureFormat_RGBA16Float, hazeSize);
  if ((light.water || !light.plainSky) && soft_.size != uvec2(softSize)) {
    soft_ = device.createTexture({.label = "soft pictures",
                                  .format = WGPUTextureFormat_RGBA16Float,
                                  .size = softSize,
                                  .usage = WGPUTextureUsage_RenderAttachment,
                                  .layers = 1 + (layers.ground.dryLand ? wgsl::kDrynessLayer : wgsl::kMirrorLayer)});
    for (uint32_t layer = 0; layer < soft_.layers; ++layer) softLayers_[layer] = device.view(soft_, {.layer = layer});
  }

  gpu::Scope scope{&frame.scope, &layers.ground.scope, &light.scope, &layers.materials.scope, &layers.woods.scope};
  scope.set("sceneDepth", layers.buffers.depth).set("sceneSurfaces", layers.buffers.surfaces);
  scope.define("SURFACES", bool(layers.buffers.surfaces)).define("PROBE", bool(target.probe));
  scope.define("TO_DISPLAY", target.display != nullptr);
  if (target.display) scope.add(*target.display);
  scope.set("hazeTable", haze_).set("softPictures", soft_).set("lastRadiance", target.color);
  scope.set("shading", frame.commands.uniform(uniform));

  const auto fill = [&](const char* label, const gpu::Texture& picture, const gpu::Kernel& fragment) {
    drawPicture(frame.commands, label, {{picture}}, fragment, scope);
  };
  if (light.hazy) fill("haze", haze_, {"renderer/shading/haze.wgsl", "fillHaze"});
  if (!light.plainSky)
    fill("sky", softLayers_[wgsl::kBackdropLayer], {"renderer/shading/backdrop.wgsl", "fillBackdrop"});
  if (light.water)
    fill("water", softLayers_[wgsl::kMirrorLayer], {"renderer/shading/reflections.wgsl", "reflectPixel"});
  if (light.sea && layers.ground.dryLand)
    fill("water", softLayers_[wgsl::kDrynessLayer], {"renderer/shading/dryness.wgsl", "fillDryness"});
  drawBands(frame, layers, target, scope);
}

}  // namespace farfield::renderer
