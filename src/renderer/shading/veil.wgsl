// What stands between the eye and a lit point: haze, and at the world's edge the mist through which the backdrop shows.
#include "renderer/shading/haze.wgsl"
#include "renderer/shading/light.wgsl"

var backdropPicture: texture_2d<f32>;

fn backdropAt(point: vec2f) -> vec3f {
#if PLAIN_SKY
  return sceneLight.background;
#else
  let sum = textureSampleLevel(backdropPicture, lightSampler, point * shading.softPerPixel, 0.0);
  return sum.rgb / max(sum.a, 1e-3);
#endif
}

// The eye gets `own`, plus `clarity` times the point's radiance.
struct Veil {
  own: vec3f,
  clarity: vec3f,
}

fn veilAt(point: vec2f, position: vec3f) -> Veil {
  let clear = clearOfMist(position);
  var veil = Veil(vec3f(), clear * clarityAt(position));
#if HAZE
  let haze = hazeAt(point);
  veil.own = (clear - veil.clarity) * mix(sceneLight.shadedHaze, haze.rgb, haze.a);
#endif
  if clear < 0.9999 { veil.own += (1.0 - clear) * backdropAt(point); }
  return veil;
}
