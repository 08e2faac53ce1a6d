#include "lighting/tone.wgsl"

// The host's own picture, where the flag TO_DISPLAY says that a compute pass fills it.
var display: texture_storage_2d<rgba8unorm, write>;
// In stops; see meter.wgsl.
var<storage> adaptation: f32;

// The sRGB colour that shows a radiance.
fn displayColor(radiance: vec3f, pixel: vec2u) -> vec3f {
#if ADAPTING
  let color = srgbFromLinear(toneMapped(radiance * exp2(adaptation)));
#else
  let color = srgbFromLinear(toneMapped(radiance));
#endif
#if PLAIN_SKY
  return color;
#else
  // Jimenez's interleaved gradient noise keeps the sky from banding in eight bits.
  let noise = fract(52.9829189 * fract(dot(vec2f(pixel), vec2f(0.06711056, 0.00583715))));
  return saturate(color + (noise - 0.5) / 255.0);
#endif
}
