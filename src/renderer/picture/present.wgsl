// Fills the host's picture where frames are not averaged, and its depth buffer.
#include "lighting/water/inland.wgsl"
#include "renderer/picture/display.wgsl"
#include "renderer/picture/picture.layout.wgsl"
#include "renderer/shading/buffers.wgsl"
#include "renderer/shading/radiance.wgsl"

var<uniform> presenting: PresentUniform;
var radianceIn: texture_2d<f32>;

@fragment
fn presentColor(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return displayColor(unsqueezed(textureSampleLevel(radianceIn, lightSampler, at.xy / presenting.size, 0.0).rgb), at.xy);
}

@fragment
fn presentDepth(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
  let point = at.xy / presenting.size * vec2f(view.size) + presenting.jitter;
  var nearness = depthAt(point) / view.nearPlane;
#if WATER_IN_DEPTH
  let ray = pixelRay(point);
#if INLAND_WATER
  if nearness > 0.0 { nearness = max(nearness, 1.0 / floodingAlong(ray, 1.0 / nearness, 0.0, 0.5).crossing); }
#endif
#if SEA
  if !staysDry(ray) { nearness = max(nearness, 1.0 / seaCrossing(ray)); }
#endif
#endif
  return saturate(presenting.depthFromDistance.x + presenting.depthFromDistance.y * nearness);
}
