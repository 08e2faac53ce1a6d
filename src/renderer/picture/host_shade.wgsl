// Anti-aliasing knows how the eye moves, but not how the host's casters do. So beside the colours it averages whether
// those casters shade each pixel, and drops the colours where that average is no longer true.
#include "gpu/view.wgsl"
#include "lighting/light.wgsl"
#include "lighting/shadow/cascades.layout.wgsl"

var<uniform> hostViews: HostViewsUniform;
var hostCasters0: texture_depth_2d;
var hostCasters1: texture_depth_2d;
var hostCasters2: texture_depth_2d;
var hostShadeBefore: texture_2d<f32>;

// The share of four points around a position, a penumbra apart, that the casters shade.
fn shadeInMap(map: texture_depth_2d, index: u32, position: vec3f) -> f32 {
  let at = (hostViews.mapFromWorld[index] * vec4f(position, 1.0)).xyz;
  let size = vec2f(textureDimensions(map));
  var shade = 0.0;
  for (var i = 0u; i < 4u; i++) {
    let texel = (at.xy + (vec2f(vec2u(i & 1u, i >> 1u)) - 0.5) * hostViews.penumbras[index]) * size;
    shade += f32(abs(textureLoad(map, vec2u(clamp(texel, vec2f(0.0), size - 1.0)), 0) - hostViews.emptyDepth) > max(at.z, 0.0));
  }
  return 0.25 * shade;
}

fn hostShadeAt(position: vec3f) -> f32 {
  let within = vec3f(length(position)) < hostViews.reaches;
  if within.x { return shadeInMap(hostCasters0, 0u, position); }
  if within.y { return shadeInMap(hostCasters1, 1u, position); }
  if within.z { return shadeInMap(hostCasters2, 2u, position); }
  return 0.0;
}

// The most that earlier frames may count for, if what is left of a shadow that has moved is not to show.
fn memoryOfShade(now: f32, before: f32) -> f32 {
  const kUnseen = 0.03;
  // In the penumbra, frames differ though nothing moves.
  let stale = abs(now - before) - select(0.0, 0.6, now > 0.0 && now < 1.0);
  return kUnseen / max(stale - kUnseen, 1e-4);
}
