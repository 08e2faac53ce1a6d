// The sky and the sea of cloud, as a soft picture.
#include "lighting/sky/backdrop.wgsl"
#include "renderer/shading/buffers.wgsl"
#include "terrain/ground.wgsl"

@fragment
fn fillBackdrop(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let point = at.xy * shading.softPixels;
  let depth = farthestUnder(point, shading.softPixels);
  // It also shows through the mist at the world's edge.
  if depth > 0.0 && distanceInsideWorld(positionAt(point, depth).xz) > 1.1 * weather.mistWidth { return vec4f(); }
  return vec4f(backdrop(normalize(pixelRay(point)), 0.35 * (shading.softPixels.x + shading.softPixels.y) / view.focal), 1.0);
}
