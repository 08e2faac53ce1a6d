// Copies a level of an atlas into its place in the pool, premultiplied.
#include "core/math.wgsl"
#include "gpu/fullscreen.wgsl"

var levelColors: texture_2d<f32>;
var levelNormals: texture_2d<f32>;
var<uniform> levelOrigin: vec2u;

@fragment
fn installColors(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let color = textureLoad(levelColors, vec2u(pixel.xy) - levelOrigin, 0);
  return vec4f(linearFromSrgb(color.rgb) * color.a, color.a);
}

@fragment
fn installNormals(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let texel = vec2u(pixel.xy) - levelOrigin;
  let stored = textureLoad(levelNormals, texel, 0);
  let weighted = vec4f(stored.xyz * 2.0 - 1.0, stored.a) * textureLoad(levelColors, texel, 0).a;
  return vec4f((weighted.xyz * 127.0 + 128.0) / 255.0, weighted.a);
}
