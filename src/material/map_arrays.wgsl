// Makes one mip of one layer of the arrays in relief.wgsl.
#include "core/math.wgsl"
#include "gpu/fullscreen.wgsl"

var storedColor: texture_2d<f32>;
var storedFinish: texture_2d<f32>;
var storedRelief: texture_2d<f32>;
var finerColors: texture_2d<f32>;
var finerShapes: texture_2d<f32>;
var mipColors: texture_storage_2d<rgba8unorm, write>;
var mipShapes: texture_storage_2d<rgba8unorm, write>;
var wholeShapes: texture_2d<f32>;

// From the form that GroundMaps in world/ground/maps.h describes.
@compute @workgroup_size(8, 8)
fn unpackMaps(@builtin(global_invocation_id) id: vec3u) {
  let side = textureDimensions(storedColor).x;
  let color = sqrt(linearFromSrgb(textureLoad(storedColor, id.xy, 0).rgb));
  let across = textureLoad(storedFinish, id.xy, 0).g;
  let down = textureLoad(storedFinish, id.xy + vec2u(0u, side), 0).g;
  let roughness = textureLoad(storedFinish, id.xy / 2u + vec2u(0u, 2u * side), 0).g;
  textureStore(mipColors, id.xy, vec4f(color, roughness));
  textureStore(mipShapes, id.xy, vec4f(textureLoad(storedRelief, id.xy, 0).rg, across, down));
}

@compute @workgroup_size(8, 8)
fn halveMaps(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(mipColors)) { return; }
  var color = vec4f();
  var shape = vec4f();
  for (var i = 0u; i < 4u; i++) {
    let texel = 2u * id.xy + vec2u(i & 1u, i >> 1u);
    let root = textureLoad(finerColors, texel, 0);
    color += 0.25 * root * root;
    shape += 0.25 * textureLoad(finerShapes, texel, 0);
  }
  // A quarter of all means lie halfway between two bytes. Always rounding those up would tilt and raise coarse mips.
  let nudge = (f32((id.x ^ id.y) & 1u) - 0.5) / 1020.0;
  textureStore(mipColors, id.xy, sqrt(color));
  textureStore(mipShapes, id.xy, shape + nudge);
}

// The height and the cone, which are never compressed.
@fragment
fn keepRelief(@builtin(position) pixel: vec4f) -> @location(0) vec2f {
  return textureLoad(wholeShapes, vec2u(pixel.xy), 0).rg;
}
