#include "lighting/lighting.h"

namespace farfield::lighting {

Lighting::Lighting(gpu::Device& device, stream::Site& /*site*/, const Settings& settings)
    : settings_(settings), light_(makeLight(settings)), gpuLight_(device, light_) {}

void Lighting::update(gpu::Frame& frame) {
  light_ = makeLight(settings_, frame.view.eye.y);
  gpuLight_.set(light_);
  gpuLight_.publish(frame);
}

std::span<const ShadowView> Lighting::shadowViews() const { return {}; }
vec3 Lighting::toSun() const { return light_.toSun; }
bool Lighting::shadows() const { return settings_.shadows; }
bool Lighting::settled() const { return true; }
bool Lighting::animated() const { return settings_.water && settings_.waves > 0; }

}  // namespace farfield::lighting
