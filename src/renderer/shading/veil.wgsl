// What stands between the eye and a lit point: the dust of a wood, clouds, haze, the valleys' mist, and at the world's
// edge the mist through which the backdrop shows.
#include "lighting/sky/mist.wgsl"
#include "renderer/shading/sky/haze.wgsl"
#include "renderer/shading/sky/soft_sky.wgsl"

// The eye gets `own`, plus `clarity` times the point's radiance.
struct Veil {
  own: vec3f,
  clarity: vec3f,
}

// `nearer` is premultiplied by its opacity.
fn veiledBy(veil: Veil, nearer: vec4f) -> Veil {
  return Veil(nearer.rgb + (1.0 - nearer.a) * veil.own, (1.0 - nearer.a) * veil.clarity);
}

// The valleys' mist before a drawn position, premultiplied.
fn mistLayer(position: vec3f, sunlit: f32) -> vec4f {
#if VALLEY_MIST
  if weather.valleyMist > 0.0 { return vec4f(mistRadiance(normalize(position), sunlit), 1.0) * mistBefore(position); }
#endif
  return vec4f();
}

fn withDust(veil: Veil, point: vec2f, metres: f32) -> Veil {
#if SHAFTS
#if FOREST
  return veiledBy(veil, hazeAt(point, 1) * saturate(metres / kShaftReach));
#else
  return veil;
#endif
#else
  return veil;
#endif
}

// Before the backdrop, the sun, the moon and the stars.
fn veilOfSky(point: vec2f) -> Veil {
  const kMistReach = 4000.0;
  let veil = veiledBy(Veil(vec3f(), vec3f(1.0)), cloudsAt(point));
  return withDust(veiledBy(veil, mistLayer(kMistReach * normalize(pixelRay(point)), 1.0)), point, kNever);
}

// All but the world's edge.
fn veilOfAir(point: vec2f, position: vec3f) -> Veil {
  var veil = Veil(vec3f(), clarityAt(position));
#if HAZE
  let haze = hazeAt(point, 0);
  let mist = mistLayer(position, haze.a);
  veil.own = mix(mix(sceneLight.shadedHaze, haze.rgb, haze.a), mist.rgb, veil.clarity);
  veil.clarity *= 1.0 - mist.a;
#endif
#if CLOUDS
  veil = veiledBy(veil, cloudsBeforeLand(point, position));
#endif
  return withDust(veil, point, length(position));
}

fn veilAt(point: vec2f, position: vec3f) -> Veil {
  let veil = veilOfAir(point, position);
  let clear = clearOfMist(position);
  if clear >= 0.9999 { return veil; }
  let sky = veilOfSky(point);
  return Veil(mix(sky.own + sky.clarity * backdropAt(point), veil.own, clear), clear * veil.clarity);
}
