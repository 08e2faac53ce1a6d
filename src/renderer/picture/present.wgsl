#include "forest/shading.wgsl"
#include "gpu/fullscreen.wgsl"
#include "lighting/water/water.wgsl"
#include "renderer/picture/resolve.wgsl"

// Fills what a compute pass cannot: a colour target of any format or size, and the host's depth buffer.

var<uniform> presenting: PresentUniform;
var sceneDepth: texture_depth_2d;

@fragment
fn presentColor(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let pixel = vec2u(at.xy);
#if RESOLVED
  let radiance = unsqueezed(textureLoad(radianceIn, pixel, 0).rgb);
#elif UPSCALING
  let radiance = textureSampleLevel(radianceIn, lightSampler, at.xy / presenting.size, 0.0).rgb;
#else
  let radiance = textureLoad(radianceIn, pixel, 0).rgb;
#endif
#if LINEAR_TARGET
  return vec4f(linearFromSrgb(displayColor(radiance, pixel)), 1.0);
#else
  return vec4f(displayColor(radiance, pixel), 1.0);
#endif
}

@fragment
fn presentDepth(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
  let point = at.xy / presenting.size * vec2f(view.size) + presenting.jitter;
  let source = clamp(vec2i(point), vec2i(0), vec2i(view.size) - 1);
  var nearness = textureLoad(sceneDepth, source, 0) / view.nearPlane;
  let trees = canopyAt(vec2u(source));
  if trees.coverage > 0.5 { nearness = max(nearness, 1.0 / dot(trees.position, view.forward)); }
#if WATER
  nearness = max(nearness, 1.0 / waterCrossing(pixelRay(point)));
#endif
  return saturate(presenting.depthFromDistance.x + presenting.depthFromDistance.y * nearness);
}
