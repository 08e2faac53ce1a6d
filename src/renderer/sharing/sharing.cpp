#include "renderer/sharing/sharing.h"

#include "renderer/api/host.h"
#include "renderer/shading/targets.h"

namespace farfield::renderer {

Result<Sharing> sharingOf(gpu::Device& device, const Target& target) {
  const SharedLight& shared = target.shared;
  Sharing sharing{viewOfHost(device, shared.numbers), viewOfHost(device, shared.table),
                  viewOfHost(device, shared.water)};
  if (!shared.numbers && !shared.table && !shared.water && !shared.shadows) return sharing;
  const auto is = [](const gpu::Texture& texture, WGPUTextureFormat format, uvec2 size) {
    return texture.format == format && texture.size == size;
  };
  constexpr uvec2 kTableSize(SharedLight::kTableWidth, SharedLight::kTableHeight);
  if (!is(sharing.numbers, WGPUTextureFormat_RGBA32Uint, {SharedLight::kNumbersWidth, 1}) ||
      !is(sharing.table, WGPUTextureFormat_RGBA16Float, kTableSize)) {
    return fail("shared light needs `numbers` of 16 x 1 in rgba32uint, and a `table` of 512 x 320 in rgba16float");
  }
  if (!shared.shadows) return sharing;
  if (wgpuTextureGetDepthOrArrayLayers(shared.shadows) != SharedLight::kShadowMaps)
    return fail("the shared `shadows` must have 3 layers");
  sharing.shadows.maps = device.view(viewOfHost(device, shared.shadows), {.layers = SharedLight::kShadowMaps});
  for (size_t i = 0; i < shared.casters.size(); ++i) sharing.shadows.casters[i] = viewOfHost(device, shared.casters[i]);
  sharing.shadows.reversed = target.reversedDepth;
  return sharing;
}

void shareLight(gpu::Frame& frame, const lighting::Illumination& light, const gpu::Scope& scope, const Sharing& into) {
  const bool wet = light.water && into.water;
  gpu::Scope inputs{&scope};
  inputs.define("SHARES_SHADOWS", light.shadowMaps && into.shadows.maps).define("SHARES_WATER", wet);
  const auto fill = [&](const gpu::Texture& texture, const gpu::Kernel& fragment) {
    drawPicture(frame.commands, "shared light", {{texture}}, fragment, inputs);
  };
  fill(into.numbers, {"renderer/sharing/table.wgsl", "fillNumbers"});
  fill(into.table, {"renderer/sharing/table.wgsl", "fillTable"});
  if (!wet) return;
  inputs.set("sharedWaterSize", frame.commands.uniform(vec2(into.water.size)));
  fill(into.water, {"renderer/sharing/water.wgsl", "fillWater"});
}

}  // namespace farfield::renderer
