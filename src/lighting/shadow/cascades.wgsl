#include "lighting/light.wgsl"
#include "lighting/shadow/cascades.layout.wgsl"

var<uniform> cascades: CascadeUniform;
var cascadeMaps: texture_depth_2d_array;
var cascadeSampler: sampler_comparison;

// How much the maps count at a drawn position: one nearby, and zero from the last one's reach on.
fn cascadeWeight(position: vec3f) -> f32 {
  return saturate((cascades.reaches.z - length(position)) / (0.35 * cascades.reaches.z + 1e-3));
}

// The share of the sun that single trees leave to a drawn position. `casts` tells that it is itself in the maps,
// `doubt` by how many metres it may lie too deep, and `noise` is from 0 to 1.
fn sunPastTrees(position: vec3f, casts: bool, doubt: f32, noise: f32) -> f32 {
  // The sun's disc blurs the shadow of a branch a few metres up by about this much.
  const kPenumbraMetres = 0.035;
  // Where one map hands over to the next, pixels are shared out between the two.
  let metres = length(position) * (1.0 + 0.25 * noise);
  let index = u32(metres > cascades.reaches.x) + u32(metres > cascades.reaches.y);
  let metresPerTexel = cascades.metresPerTexel[index];
  let blur = max(kPenumbraMetres / metresPerTexel, 0.8);
  let lift = select(0.0, 1.2 * blur * metresPerTexel + doubt, casts);
  let at = (cascades.mapFromWorld[index] * vec4f(position + sceneLight.toSun * lift, 1.0)).xyz;

  let angle = 0.5 * kPi * fract(noise * 13.0);
  var arm = vec2f(cos(angle), sin(angle)) * (blur * cascades.texel);
  var lit = 0.0;
  for (var i = 0; i < 4; i++) {
    lit += textureSampleCompareLevel(cascadeMaps, cascadeSampler, at.xy + arm, index, at.z);
    arm = vec2f(-arm.y, arm.x);
  }
  return 0.25 * lit;
}
