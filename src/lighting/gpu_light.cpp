#include "lighting/gpu_light.h"

#include "lighting/ambient.h"

namespace farfield::lighting {
namespace {

std::vector<uvec2> halfFloats(const Table& table) {
  constexpr float kLargestHalf = 65504;
  std::vector<uvec2> texels;
  texels.reserve(table.pixels.size());
  for (const vec3 radiance : table.pixels) {
    const vec3 limited = glm::min(radiance, kLargestHalf);
    texels.emplace_back(glm::packHalf2x16({limited.r, limited.g}), glm::packHalf2x16({limited.b, 0}));
  }
  return texels;
}

}  // namespace

GpuLight::GpuLight(gpu::Device& device, const Light& light) : device_(device), sampler_(device.createSampler({})) {
  set(light);
}

void GpuLight::set(const Light& light) {
  plainSky_ = light.kind == Sky::Hemisphere;
  toneMap_ = light.toneMap;
  const Air& air = light.air;
  uniform_ = {.toSun = light.toSun,
              .exposure = light.exposure,
              .sun = light.sun,
              .night = light.night,
              .blocked = light.blocked,
              .ambient = ambientPolynomial(light),
              .sunBearing = light.sunBearing,
              .skyBearing = light.skyBearing,
              .moleculeExtinction = air.moleculeExtinction,
              .aerosolExtinction = air.aerosolExtinction,
              .shadedHaze = light.shadedHaze,
              .sunAtEye = air.sunAtEye,
              .sunAtClouds = light.sunAtClouds,
              .background = air.sky.smooth.pixels.front()};

  const std::array layers{&air.sky.smooth, &air.sky.aureole, &air.haze.smooth, &air.haze.aureole};
  const uvec2 size(air.sky.smooth.size);
  if (panoramas_.size != size) {
    panoramas_ = device_.createTexture(
        {.label = "sky", .format = WGPUTextureFormat_RGBA16Float, .size = size, .layers = uint32_t(layers.size())});
  }
  for (uint32_t i = 0; i < layers.size(); ++i) device_.write(panoramas_, halfFloats(*layers[i]), {.layer = i});
}

gpu::Scope GpuLight::scope(gpu::Commands& commands) const {
  return gpu::Scope()
      .set("sceneLight", commands.uniform(uniform_))
      .set("skyPanoramas", panoramas_)
      .set("lightSampler", sampler_)
      .define("PLAIN_SKY", plainSky_)
      .define("HAZE", hazy())
      .define("FILM_TONE", toneMap_ == ToneMap::Film);
}

}  // namespace farfield::lighting
