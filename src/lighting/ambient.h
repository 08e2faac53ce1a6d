#pragma once

#include <array>

#include "lighting/light.h"

namespace farfield::lighting {

/// Ambient irradiance as a quadratic in the normal (Ramamoorthi and Hanrahan, 2001); see LightUniform::ambient.
using AmbientPolynomial = std::array<vec4, 9>;

AmbientPolynomial ambientPolynomial(const Light& light);
vec3 irradianceOn(const AmbientPolynomial& polynomial, vec3 normal);

}  // namespace farfield::lighting
