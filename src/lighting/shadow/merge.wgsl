// Puts one of the world's shadow maps, and the host's casters, into the host's map.
#include "gpu/fullscreen.wgsl"
#include "lighting/shadow/cascades.layout.wgsl"

var<uniform> merging: MergeUniform;
var worldCasters: texture_depth_2d;
var hostCasters: texture_depth_2d;

fn depthIn(map: texture_depth_2d, place: vec2f) -> f32 {
  return textureLoad(map, vec2u(place * vec2f(textureDimensions(map))), 0);
}

@fragment
fn mergeCasters(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
  let place = at.xy * merging.perTexel;
  let own = depthIn(worldCasters, place);
  let inHost = place + merging.shift;
  if merging.depthScale == 0.0 || any(abs(inHost - 0.5) >= vec2f(0.5)) { return own; }
  let reversed = abs(depthIn(hostCasters, inHost) - merging.emptyDepth);
  return select(own, clamp(reversed * merging.depthScale + merging.depthShift, own, 1.0), reversed > 0.0);
}
