#include "renderer/api/host.h"

#include "renderer/api/world_state.h"

namespace farfield::renderer {

gpu::Texture viewOfHost(gpu::Device& device, WGPUTexture texture) {
  if (!texture) return {};
  return device.view({.handle = gpu::borrow(texture),
                      .format = wgpuTextureGetFormat(texture),
                      .size = {wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture)}},
                     {});
}

Status checkCamera(const Camera& camera) {
  if (!isFinite(camera.eye) || !isFinite(camera.at) || !isFinite(camera.up)) {
    return fail("the camera has a coordinate that is not a finite number");
  }
  if (!(camera.fovY > 0 && camera.fovY < 180)) return fail("the field of view must be between 0 and 180 degrees");
  return {};
}

std::vector<SettingInfo> listSettings(const SettingsTable& table) {
  std::vector<SettingInfo> all;
  for (const Setting& setting : table.entries()) {
    all.push_back({std::string(setting.key),
                   std::string(setting.help),
                   setting.get(),
                   SettingInfo::Kind(setting.kind),
                   setting.low,
                   setting.high,
                   {setting.choices.begin(), setting.choices.end()}});
  }
  return all;
}

}  // namespace farfield::renderer
