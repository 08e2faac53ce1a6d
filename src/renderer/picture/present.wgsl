#include "lighting/tone.wgsl"
#include "gpu/fullscreen.wgsl"

var radiance: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return vec4f(srgbFromLinear(toneMapped(textureLoad(radiance, vec2u(at.xy), 0).rgb)), 1.0);
}
