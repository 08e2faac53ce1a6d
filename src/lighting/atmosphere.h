#pragma once

#include "core/math.h"

/// The Earth's air under a sun of unit irradiance: molecules, aerosols and ozone, with multiple scattering as in
/// Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique" (2020).
namespace farfield::lighting {

/// Per metre at sea level, for the sRGB primaries.
constexpr vec3 kMoleculeScattering{6.6e-6f, 12.6e-6f, 29.4e-6f};
constexpr vec3 kAerosolExtinction{3.0e-5f, 3.7e-5f, 4.7e-5f};
/// The mean colour of land, which sends light back up.
constexpr vec3 kLandAlbedo{0.13f, 0.14f, 0.09f};

/// What the air along a ray sends to its start.
struct Scattered {
  /// All that varies slowly with direction.
  vec3 smooth{0};
  /// Sunlight that aerosols scatter once; to be multiplied by aureolePhase.
  vec3 aureole{0};
  vec3 transmittance{1};
};

/// From an altitude, as far as space or sea level.
Scattered scatterAlong(float altitude, vec3 direction, vec3 toSun);

/// The share of sunlight that reaches an altitude, given the sine of the sun's elevation.
vec3 sunTransmittance(float altitude, float sunSine);

/// Per steradian, at this cosine of the angle from the sun. Its twin is in air.wgsl.
float aureolePhase(float cosine);

}  // namespace farfield::lighting
