#pragma once

#include "core/settings.h"
#include "farfield/renderer.h"
#include "gpu/device.h"

namespace farfield::renderer {

/// The first mip of a texture that the host owns; nothing for a null one.
gpu::Texture viewOfHost(gpu::Device& device, WGPUTexture texture);

Status checkCamera(const Camera& camera);

std::vector<SettingInfo> listSettings(const SettingsTable& table);

}  // namespace farfield::renderer
