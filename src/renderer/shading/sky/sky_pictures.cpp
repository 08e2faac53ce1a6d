#include "renderer/shading/sky/sky_pictures.h"

#include <algorithm>

#include "renderer/shading/targets.h"

namespace farfield::renderer {
namespace {

/// The angles, in radians, that a texel may span: of the haze, of a sky without clouds, whose sea of cloud is much
/// wider on screen than it is high, and of the clouds at a pixel error of one.
constexpr float kHazeTexelAngle = 0.009f, kSoftTexelWidth = 0.0045f, kSoftTexelHeight = 0.002f;
constexpr float kCloudTexelAngle = 0.0027f;
constexpr std::string_view kCloudShader = "renderer/shading/sky/clouds.wgsl";

}  // namespace

void SkyPictures::Stack::ensure(gpu::Device& device, uvec2 size, uint32_t count) {
  if (whole.size == size && layers.size() == count) return;
  whole = device.createTexture(
      {"picture", WGPUTextureFormat_RGBA16Float, size, WGPUTextureUsage_RenderAttachment, 1, count});
  layers.clear();
  for (uint32_t i = 0; i < count; ++i) layers.push_back(device.view(whole, {.layer = i}));
}

wgsl::ShadingUniform SkyPictures::arrange(gpu::Device& device, const View& view, const lighting::Illumination& light) {
  const float cloudPixels = std::ceil(std::min(kCloudTexelAngle * view.focal, 3.0f) * std::sqrt(view.pixelError));
  cloudLayer_ = 4 - cloudLayer_;
  wgsl::ShadingUniform uniform{
      .softPixels = light.clouds ? vec2(std::min(cloudPixels, 4.0f))
                                 : vec2(wholePixels(view, kSoftTexelWidth, 4), wholePixels(view, kSoftTexelHeight, 2)),
      .hazePixels = wholePixels(view, kHazeTexelAngle * std::sqrt(std::max(view.pixelError, 1.0f)), 16),
      .cloudLayer = uint32_t(cloudLayer_)};
  const vec2 hazeSize = glm::ceil(vec2(view.size) / uniform.hazePixels),
             softSize = glm::ceil(vec2(view.size) / uniform.softPixels);
  uniform.hazePerPixel = 1.0f / (hazeSize * uniform.hazePixels);
  uniform.softPerPixel = 1.0f / (softSize * uniform.softPixels);
  if (light.hazy) haze_.ensure(device, hazeSize, 2);
  if (!light.plainSky) sky_.ensure(device, softSize, light.clouds ? 5 : 1);
  if (light.clouds) marched_.ensure(device, glm::ceil(softSize / 2.0f), 2);
  return uniform;
}

void SkyPictures::draw(gpu::Frame& frame, const lighting::Illumination& light, const History::Plan& past,
                       gpu::Scope& scope) {
  gpu::Commands& commands = frame.commands;
  scope.set("hazeTable", haze_.whole).set("backdropPicture", sky_.whole);
  gpu::Scope inputs{&scope};
  inputs.define("READS_SHADOW_MAPS", light.shadowMaps);
  if (light.hazy) drawPicture(commands, "haze", {haze_.layers}, {"renderer/shading/sky/haze.wgsl", "fillHaze"}, inputs);
  if (light.plainSky) return;
  drawPicture(commands, "sky", {{sky_.layers[0]}}, {"renderer/shading/sky/backdrop.wgsl", "fillBackdrop"}, inputs);
  if (!light.clouds) return;

  // A still picture of a few frames needs more rays. An odd number of rounds ends in this frame's layers.
  const uint32_t rounds = past.still && frame.view.detail == 1 && frame.noiseSeed != 0 ? 3 : 1;
  inputs.set("clearSky", sky_.layers[0]).set("marchedClouds", marched_.whole);
  for (uint32_t i = 0; i < rounds; ++i) {
    const size_t layer = i % 2 == 0 ? cloudLayer_ : 4 - cloudLayer_;
    const wgsl::CloudRound round{past.uniform.previousFromWorld, past.uniform.jitter, frame.noiseSeed * rounds + i,
                                 uint32_t(frame.noiseSeed != 0 && (past.uniform.memory > 0 || i > 0))};
    gpu::Scope own{&inputs};
    own.set("cloudRound", commands.uniform(round));
    own.set("cloudsBefore", sky_.layers[4 - layer]).set("cloudSpansBefore", sky_.layers[5 - layer]);
    drawPicture(commands, "clouds", {marched_.layers}, {kCloudShader, "marchClouds"}, own);
    drawPicture(commands, "cloud history", {{sky_.layers[layer], sky_.layers[layer + 1]}},
                {kCloudShader, "gatherClouds"}, own);
  }
}

}  // namespace farfield::renderer
