#include "lighting/lighting.h"

namespace farfield::lighting {

Settings::Settings(const world::Manifest& /*manifest*/) {}
void Settings::describe(SettingsTable& /*table*/) {}
Lighting::Lighting(gpu::Device& /*device*/, stream::Site& /*site*/, const Settings& /*settings*/) {}
void Lighting::update(gpu::Frame& /*frame*/) {}
std::span<const ShadowView> Lighting::shadowViews() const { return {}; }
vec3 Lighting::toSun() const { return glm::normalize(vec3(-0.5f, 0.7f, 0.5f)); }
bool Lighting::shadows() const { return false; }
bool Lighting::settled() const { return true; }

}  // namespace farfield::lighting
