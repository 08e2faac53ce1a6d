// Reads the soft pictures of the sky and the clouds.
#include "lighting/light.wgsl"
#include "renderer/shading/buffers.wgsl"

var backdropPicture: texture_2d_array<f32>;

fn softSkyAt(point: vec2f, layer: u32) -> vec4f {
  return textureSampleLevel(backdropPicture, lightSampler, point * shading.softPerPixel, layer, 0.0);
}

fn backdropAt(point: vec2f) -> vec3f {
#if PLAIN_SKY
  return sceneLight.background;
#else
  let sum = softSkyAt(point, 0u);
  return sum.rgb / max(sum.a, 1e-3);
#endif
}

// Those before the backdrop, premultiplied by their opacity.
fn cloudsAt(point: vec2f) -> vec4f {
#if CLOUDS
  return softSkyAt(point, shading.cloudLayer);
#else
  return vec4f();
#endif
}

// The part of those that is nearer than a drawn position.
fn cloudsBeforeLand(point: vec2f, position: vec3f) -> vec4f {
  if max(view.eye.y, altitudeOf(position)) < weather.cloudBase { return vec4f(); }
  let clouds = cloudsAt(point);
  if clouds.a < 1e-3 { return vec4f(); }
  let span = softSkyAt(point, shading.cloudLayer + 1u).xy * (1000.0 / clouds.a);
  let share = saturate((length(position) - span.x) / max(span.y - span.x, 1.0));
  // Of a thick cloud, the front hides the most.
  return clouds * (share + 0.7 * clouds.a * share * (1.0 - share));
}
