#include "lighting/sky/noise_texture.h"

#include "lighting/sky/weather.layout.h"

namespace farfield::lighting {

gpu::Texture makeNoiseTexture(gpu::Commands& commands) {
  constexpr uvec2 kSize(wgsl::kNoiseSide);
  gpu::Device& device = commands.device();
  gpu::Texture noise = device.createTexture({.label = "sky noise",
                                             .format = WGPUTextureFormat_RGBA16Float,
                                             .size = kSize,
                                             .usage = WGPUTextureUsage_StorageBinding,
                                             .mips = gpu::fullMipCount(kSize)});
  auto pass = commands.compute("sky noise");
  for (uint32_t mip = 0; mip < noise.mips; ++mip) {
    gpu::Scope scope;
    scope.set("noiseMip", device.view(noise, {.mip = mip}));
    pass.dispatchPixels({"lighting/sky/noise.wgsl", "drawNoise"}, scope, kSize >> mip);
  }
  return noise;
}

std::pair<gpu::Texture, gpu::Texture> makeCloudTextures(gpu::Commands& commands) {
  constexpr uint32_t kMapSide = 256, kBillowsSide = 48;
  const gpu::Texture map = commands.device().createTexture(
      {"clouds", WGPUTextureFormat_RGBA16Float, uvec2(kMapSide), WGPUTextureUsage_StorageBinding});
  const gpu::Texture billows = commands.device().createTexture({.label = "clouds",
                                                                .size = uvec2(kBillowsSide),
                                                                .usage = WGPUTextureUsage_StorageBinding,
                                                                .layers = kBillowsSide,
                                                                .volume = true});
  gpu::Scope scope;
  scope.set("cloudMapOut", map).set("billowsOut", billows);
  auto pass = commands.compute("sky noise");
  pass.dispatchPixels({"lighting/sky/cloud_shapes.wgsl", "drawCloudMap"}, scope, map.size);
  pass.dispatchPixels({"lighting/sky/cloud_shapes.wgsl", "drawBillows"}, scope, billows.size, kBillowsSide);
  return {map, billows};
}

}  // namespace farfield::lighting
