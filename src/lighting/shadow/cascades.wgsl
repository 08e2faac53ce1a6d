#include "lighting/light.wgsl"
#include "lighting/shadow/cascades.layout.wgsl"

var<uniform> cascades: CascadeUniform;
var cascadeMaps: texture_depth_2d_array;
var cascadeSampler: sampler_comparison;

// How much the maps count at a distance from the eye: one nearby, and zero from the last one's reach on.
fn cascadeWeight(range: f32) -> f32 {
  return saturate((cascades.reaches.z - range) / (0.35 * cascades.reaches.z + 1e-3));
}

// The share of the sun that the casters leave to a drawn position. `casts` tells that it is itself in the maps, and
// `doubt` by how many metres it may lie too deep.
fn sunPastCasters(position: vec3f, range: f32, casts: bool, doubt: f32, lots: vec3f) -> f32 {
  // Where one map hands over to the next, pixels are shared out between the two.
  let beyond = vec2f(range * (1.0 + 0.25 * lots.x)) > cascades.reaches.xy;
  let placement = select(select(cascades.placements[0], cascades.placements[1], beyond.x), cascades.placements[2], beyond.y);
  let scales = mat3x2f(cascades.metresPerTexel.x, cascades.depthScales.x, cascades.metresPerTexel.y, cascades.depthScales.y,
                       cascades.metresPerTexel.z, cascades.depthScales.z);
  let texelAndDepth = select(select(scales[0], scales[1], beyond.x), scales[2], beyond.y);
  let blur = max(kPenumbraMetres, 0.8 * texelAndDepth.x);
  let at = (cascades.sunFromWorld * vec4f(position, 0.0)).xyz + placement.xyz;
  let depth = (at.z + select(0.0, 1.2 * blur + doubt, casts)) * texelAndDepth.y;
  let arm = (2.0 * lots.yz - 1.0) * (1.2 * blur);
  let index = u32(beyond.x) + u32(beyond.y);
  return 0.5 * (textureSampleCompareLevel(cascadeMaps, cascadeSampler, (at.xy + arm) * placement.w, index, depth) +
                textureSampleCompareLevel(cascadeMaps, cascadeSampler, (at.xy - arm) * placement.w, index, depth));
}
