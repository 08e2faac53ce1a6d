#include "gpu/view.wgsl"
#include "lighting/tone.wgsl"

// In stops; see meter.wgsl.
var<storage> adaptation: f32;

fn adaptationFactor() -> f32 {
#if ADAPTING
  return exp2(adaptation);
#else
  return 1.0;
#endif
}

// What the host's picture takes to show a radiance at a point.
fn displayColor(radiance: vec3f, point: vec2f) -> vec4f {
#if TONE_MAPPED
  var color = srgbFromLinear(toneMapped(radiance * adaptationFactor()));
#if !PLAIN_SKY
  // Noise keeps the sky from banding in eight bits.
  color = saturate(color + (fract(dot(point, kDitherSteps)) - 0.5) / 255.0);
#endif
#else
  var color = srgbFromLinear(radiance * adaptationFactor() * sceneLight.exposure);
#endif
#if LINEAR_TARGET
  color = linearFromSrgb(color);
#endif
  return vec4f(color, 1.0);
}
