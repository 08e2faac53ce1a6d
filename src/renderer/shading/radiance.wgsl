// A picture of radiance holds it squeezed, and in alpha the distance along the view axis. That is negative where
// the pixel was not shaded, but taken from earlier frames.
#include "core/math.wgsl"

// These fit half floats.
const kStoredDistanceUnit = 32.0;
const kStoredSky = 60000.0;

// Averaging radiance that is squeezed like this keeps one spark from outshining its pixel (Karis, 2014).
const kSparkRadiance = 8.0;

struct Shaded {
  @location(0) color: vec4f,
#if PROBE
  // See Output.
  @location(1) probe: vec4f,
#endif
}

fn storedDistance(along: f32) -> f32 {
  return min(along / kStoredDistanceUnit, kStoredSky);
}

fn storedRadiance(radiance: vec3f, along: f32) -> vec4f {
  return vec4f(radiance / (1.0 + luminance(radiance) / kSparkRadiance), storedDistance(along));
}

fn unsqueezed(color: vec3f) -> vec3f {
  return color * (1.0 / max(1.0 - luminance(color) / kSparkRadiance, 0.002));
}
