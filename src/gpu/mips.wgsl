#include "gpu/fullscreen.wgsl"

var finerMip: texture_2d<f32>;
var mipSampler: sampler;

@fragment
fn halve(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let size = max(textureDimensions(finerMip) / 2u, vec2u(1u));
  return textureSampleLevel(finerMip, mipSampler, pixel.xy / vec2f(size), 0.0);
}
