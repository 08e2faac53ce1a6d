// Copies a level of an atlas into its place in the pool, premultiplied.
#include "gpu/fullscreen.wgsl"
#include "impostor/weight.wgsl"

var levelColors: texture_2d<f32>;
var levelNormals: texture_2d<f32>;
var<uniform> levelOrigin: vec2u;

@fragment
fn installColors(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let color = textureLoad(levelColors, vec2u(pixel.xy) - levelOrigin, 0);
  return vec4f(linearFromSrgb(color.rgb) * color.a, color.a);
}

fn premultipliedNormal(normalAndOcclusion: vec4f, coverage: f32) -> vec4f {
  return vec4f((normalAndOcclusion.xyz * coverage * 127.0 + 128.0) / 255.0, normalAndOcclusion.a * coverage);
}

@fragment
fn installNormals(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let texel = vec2u(pixel.xy) - levelOrigin;
  let stored = textureLoad(levelNormals, texel, 0);
  return premultipliedNormal(vec4f(stored.xyz * 2.0 - 1.0, stored.a), textureLoad(levelColors, texel, 0).a);
}

// Here the two maps are the pool's own, at the mip before.
@fragment
fn halveNormals(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var sum = vec4f(0.0);
  var weights = 1e-9;
  var coverage = 0.0;
  for (var i = 0u; i < 4u; i++) {
    let texel = vec2u(pixel.xy) * 2u + vec2u(i & 1u, i >> 1u);
    let color = textureLoad(levelColors, texel, 0);
    let stored = textureLoad(levelNormals, texel, 0);
    sum += vec4f((stored.xyz * 255.0 - 128.0) / 127.0, stored.a) * (brightnessWeight(color) / max(color.a, 0.002));
    weights += brightnessWeight(color);
    coverage += color.a / 4.0;
  }
  return premultipliedNormal(sum / weights, coverage);
}
