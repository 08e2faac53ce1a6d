// Draws, once, the two patterns that clouds are made of. Both repeat.
#include "lighting/sky/noise.wgsl"

var cloudMapOut: texture_storage_2d<rgba16float, write>;
var billowsOut: texture_storage_3d<rgba8unorm, write>;

// It has a mean of zero and a spread of about one. Clouds stand where it is high, a kilometre or two across, in groups.
fn cloudPattern(uv: vec2f) -> f32 {
  return 0.42 * repeatingNoise(uv, 4, 1u) + 0.66 * repeatingNoise(uv, 11, 2u) + 0.54 * repeatingNoise(uv, 23, 3u) +
         0.28 * repeatingNoise(uv, 47, 4u);
}

// The pattern, and the height in metres to which its clouds tend.
@compute @workgroup_size(8, 8)
fn drawCloudMap(@builtin(global_invocation_id) id: vec3u) {
  let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(cloudMapOut));
  textureStore(cloudMapOut, id.xy, vec4f(cloudPattern(uv), 700.0 + 170.0 * repeatingNoise(uv, 7, 5u), 0.0, 0.0));
}

// Worley's noise: balls that press on each other, with one in the middle of each and about zero in the creases.
fn packedBalls(place: vec3f, cells: i32) -> f32 {
  let point = (place + 1.0) * f32(cells);
  var nearest = 1.0;
  for (var i = 0; i < 27; i++) {
    let cell = vec3i(point) + vec3i(i % 3, i / 3 % 3, i / 9) - 1;
    let away = vec3f(cell) + unpack4x8unorm(hashCell(cell.xy % cells, u32(cell.z % cells + cells))).xyz - point;
    nearest = min(nearest, dot(away, away));
  }
  return 1.0 - sqrt(nearest);
}

@compute @workgroup_size(8, 8)
fn drawBillows(@builtin(global_invocation_id) id: vec3u) {
  let place = vec3f(id) / vec3f(textureDimensions(billowsOut));
  textureStore(billowsOut, id, vec4f(0.68 * packedBalls(place, 4) + 0.32 * packedBalls(place, 9)));
}
