#include "labs/lab.h"

#include "renderer/api/host.h"

namespace farfield::labs {
namespace {

std::optional<gpu::Device> labDevice;
SettingsTable labSettings;

}  // namespace

gpu::Device& device() { return *labDevice; }

SettingsTable& settings() { return labSettings; }

gpu::Texture targetOf(WGPUTexture texture) { return renderer::viewOfHost(device(), texture); }

FF_EXPORT bridge::Reply openLabDevice(WGPUDevice raw) {
  labDevice.emplace(gpu::borrow(raw));
  return nullptr;
}

FF_EXPORT bridge::Reply setLabSetting(const char* key, const char* value) {
  return bridge::reply(labSettings.set(key, value));
}

FF_EXPORT bridge::Reply listLabSettings() { return bridge::reply(bridge::jsonOf(renderer::listSettings(labSettings))); }

}  // namespace farfield::labs
