// Turns a level of an atlas into the next smaller one, and into what the pool holds. Colours are the bytes of sRGB.
#include "gpu/fullscreen.wgsl"
#include "impostor/padding.wgsl"
#include "impostor/weight.wgsl"

var levelColors: texture_2d<f32>;
var levelNormals: texture_2d<f32>;
var levelShapes: texture_2d<f32>;
var<uniform> levelTile: vec2i;

fn linearColorAt(texel: vec2i) -> vec4f {
  let stored = textureLoad(levelColors, texel, 0);
  return vec4f(linearFromSrgb(stored.rgb), stored.a);
}

fn finerTexel(pixel: vec4f, i: i32) -> vec2i {
  return vec2i(pixel.xy) * 2 + vec2i(i & 1, i >> 1u);
}

// A quarter of all means lie halfway between two bytes, and must not all be rounded the same way.
fn nudged(mean: vec4f, pixel: vec4f) -> vec4f {
  return mean + (f32((u32(pixel.x) ^ u32(pixel.y)) & 1u) - 0.5) / 1020.0;
}

@fragment
fn halveColors(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var sum = vec4f(0.0);
  for (var i = 0; i < 4; i++) {
    let color = linearColorAt(finerTexel(pixel, i));
    sum += vec4f(color.rgb, 1.0) * (color.a + 1e-6);
  }
  return nudged(vec4f(srgbFromLinear(sum.rgb / sum.a), sum.a / 4.0), pixel);
}

@fragment
fn halveNormals(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var sum = vec4f(0.0);
  var weights = 0.0;
  for (var i = 0; i < 4; i++) {
    let color = linearColorAt(finerTexel(pixel, i));
    let weight = brightnessWeight(vec4f(color.rgb * color.a, color.a)) + 1e-9;
    sum += textureLoad(levelNormals, finerTexel(pixel, i), 0) * weight;
    weights += weight;
  }
  return nudged(sum / weights, pixel);
}

@fragment
fn halveShapes(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var sum = vec4f(0.0);
  for (var i = 0; i < 4; i++) { sum += textureLoad(levelShapes, finerTexel(pixel, i), 0); }
  return nudged(sum / 4.0, pixel);
}

fn valueAt(texel: vec2i, normals: bool) -> vec4f {
  if normals { return textureLoad(levelNormals, texel, 0); }
  return linearColorAt(texel);
}

fn padded(texel: vec2i, normals: bool) -> vec4f {
  let first = texel & ~(levelTile - 1);
  let coverage = textureLoad(levelColors, texel, 0).a;
  var borrowed = vec4f(0.0);
  var weights = vec2f(0.0);
  for (var i = 0; i < 9; i++) {
    let neighbour = clamp(texel + paddingOffset(i), first, first + levelTile - 1);
    let weight = paddingWeights(paddingOffset(i), coverage, textureLoad(levelColors, neighbour, 0).a);
    if weight.y > 0.0 { borrowed += valueAt(neighbour, normals) * weight.y; }
    weights += weight;
  }
  return (valueAt(texel, normals) * weights.x + borrowed) / (weights.x + weights.y);
}

@fragment
fn padColors(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return vec4f(srgbFromLinear(padded(vec2i(pixel.xy), false).rgb), textureLoad(levelColors, vec2i(pixel.xy), 0).a);
}

@fragment
fn padNormals(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return padded(vec2i(pixel.xy), true);
}
