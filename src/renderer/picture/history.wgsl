// What earlier frames have left, at the output's size. Its alpha is the weight of the samples in it, or kCalm.
#include "gpu/view.wgsl"
#include "lighting/light.wgsl"
#include "renderer/picture/picture.layout.wgsl"

var<uniform> resolving: ResolveUniform;
var history: texture_2d<f32>;

// Marks a pixel of the far field that has all the weight that it may. It is more than any weight.
const kCalm = 40.0;
// In pixels. A GPU gains only where whole groups of its threads rest, and it draws those from far along a row.
const kRestingRows = 32u;

// Where the last frame saw a drawn position, in texture coordinates, and how far away.
fn seenBefore(position: vec3f) -> vec3f {
  let projected = (resolving.previousFromWorld * vec4f(position, 1.0)).xyz;
  return vec3f(projected.xy / projected.z, projected.z);
}

// The far field hardly changes, so each frame shades every other band of its rows. Gives the stored radiance of a pixel of the
// others, with a positive alpha; or none, if the pixel must be shaded.
fn restingColor(point: vec2f, along: f32) -> vec4f {
  if u32(point.y) / kRestingRows % 2u != resolving.resting || along < resolving.calmFrom { return vec4f(); }
  let position = pixelRay(point) * along;
  let before = seenBefore(position);
  let edited = all(position.xz > resolving.edited.xy) && all(position.xz < resolving.edited.zw);
  if edited || before.z <= 0.0 || any(abs(before.xy - 0.5) > vec2f(0.5)) { return vec4f(); }
  return textureSampleLevel(history, lightSampler, before.xy, 0.0) - vec4f(0.0, 0.0, 0.0, kCalm - 0.1);
}
