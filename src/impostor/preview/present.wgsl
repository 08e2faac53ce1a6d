// Puts a Preview's picture, which may be twice as large as the target, before a plain sky.
#include "gpu/fullscreen.wgsl"
#include "gpu/view.wgsl"
#include "lighting/tone.wgsl"

var previewPicture: texture_2d<f32>;

@fragment
fn presentPreview(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let seen = textureSampleLevel(previewPicture, lightSampler, pixel.xy / vec2f(view.size), 0.0);
  return vec4f(srgbFromLinear(toneMapped(seen.rgb + sceneLight.background * (1.0 - seen.a))), 1.0);
}
