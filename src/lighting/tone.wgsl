#include "lighting/light.wgsl"

// The display's linear colour, from 0 to 1, after exposure and the tone curve.
fn toneMapped(radiance: vec3f) -> vec3f {
  var exposed = radiance * sceneLight.exposure;
#if FILM_TONE
  let grey = luminance(exposed);
  if sceneLight.night > 0.0 { exposed = mix(exposed, grey * kNightTint, kNightFading * sceneLight.night / (1.0 + 16.0 * grey * grey)); }
  let least = min(min(exposed.r, exposed.g), exposed.b);
  let fading = (kFilmLeastChannel * grey - least) / (grey - least + 1e-6);
  let mixed = mix(exposed, vec3f(grey), max(fading, 0.0) + kFilmCrosstalk);
  let density = pow(max(mixed / kFilmMiddle, vec3f(1e-9)), vec3f(kFilmContrast));
  return 1.0 - exp(-density);
#else
  return saturate(exposed);
#endif
}
