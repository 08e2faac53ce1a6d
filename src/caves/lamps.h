#pragma once

#include "caves/lamps.layout.h"
#include "core/settings.h"
#include "core/view.h"
#include "world/edits/volumes_near.h"

namespace farfield::caves {

enum class LampMode { Auto, On, Off };

struct Settings {
  void describe(SettingsTable& table);

  LampMode lamp = LampMode::Auto;
  /// No setting of the user's: the world has volumes or is being edited, which takes other shaders.
  bool present = false;
};

/// From 0 to 1: how deep under the ground an eye is. It is zero while that is not known.
float enclosureOf(world::Surface surface, dvec3 eye);

/// The walker's, if it is lit, and then the nearest of those that light anything in view. `cubeOf` gives each
/// of those its cube.
wgsl::Lamps lampsInView(std::span<const world::VolumePointer> volumes, const View& view, LampMode mode, float enclosed,
                        const std::function<float(const world::Lamp&)>& cubeOf);

/// What they send to a surface at a drawn position, per unit of its albedo. `blocked` is asked with the way to
/// each lamp that has a cube. Its twin is in lamps.wgsl.
inline vec3 lamplightOn(const wgsl::Lamps& lamps, vec3 position, vec3 normal, auto&& blocked) {
  vec3 irradiance(0);
  for (size_t i = 0; i < lamps.count; ++i) {
    const vec3 way = vec3(lamps.places[i]) - position;
    const float square = glm::dot(way, way) + 1e-6f, fade = std::max(1 - square * lamps.places[i].w, 0.0f);
    const float cosine = std::max(glm::dot(normal, way), 0.0f) / std::sqrt(square);
    if (cosine * fade == 0 || (lamps.intensities[i].w >= 0 && blocked(way))) continue;
    irradiance += vec3(lamps.intensities[i]) * (cosine * fade * fade / (square + wgsl::kLampSize));
  }
  return irradiance * (wgsl::kLampIrradiance / kPi);
}

}  // namespace farfield::caves
