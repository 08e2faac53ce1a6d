// For each pixel of the host's: what water with no bed would send to the eye, and how far away its surface is.
#include "renderer/picture/display.wgsl"
#include "renderer/shading/water/surface.wgsl"

var<uniform> sharedWaterSize: vec2f;
var finishedRadiance: texture_2d<f32>;

@fragment
fn fillWater(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let place = at.xy / sharedWaterSize;
  // Without the jitter, the waterline on the host's objects holds still.
  let clip = view.clipFromWorld * vec4f(view.forward, 0.0);
  let point = (place + vec2f(0.5, -0.5) * clip.xy) * vec2f(view.size);
  let ray = pixelRay(point);
  let along = alongOfDepth(depthAt(point));
  let flooding = floodingOf(ray, along, 0.5);
  if flooding.crossing == kNever { return vec4f(); }
  // Where the bed does not show, the picture has the answer, and with less noise.
  var radiance = unsqueezed(textureSampleLevel(finishedRadiance, lightSampler, place, 0.0).rgb);
  let shallow = saturate(30.0 * bedVisibility(flooding.depth, normalize(ray)).g - 0.5);
  if shallow > 0.0 {
    let bottomless = Flooding(flooding.crossing, kUnsounded, flooding.water);
    radiance = mix(radiance, withWater(point, bottomless, vec3f(), ray * along, vec3f(0.5)), shallow);
  }
  return vec4f(radiance * sceneLight.exposure * adaptationFactor(), min(flooding.crossing / kStoredDistanceUnit, kStoredSky));
}
