#pragma once

#include "reference/model/model_tracer.h"

/// How a surface answers light, written from docs/lighting.md and not from the shaders.
namespace farfield::reference {

/// The radiance towards the eye for each unit of the sun's irradiance.
vec3 sunResponse(const ModelSurface& surface, vec3 toEye, vec3 toSun);

/// One ray that stands for all ambient light: on average, `weight` times the radiance along it leaves the surface.
struct AmbientRay {
  vec3 direction{0, 1, 0}, weight{0};
};

/// `lots` are uniform in [0, 1).
AmbientRay ambientRay(const ModelSurface& surface, vec3 lots);

/// Schlick's curve between the two reflectances.
float fresnelReflectance(float facing, float grazing, float cosine);

}  // namespace farfield::reference
