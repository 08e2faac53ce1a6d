#include "lighting/surface.wgsl"

// Of normals that scatter alike in all directions.
const kEvenSpread = 0.27;

// `spread` is the share of the normals' scatter that lies along the light.
fn absoluteCosineWithSpread(mean: vec3f, toLight: vec3f, spread: f32) -> f32 {
  let cosine = dot(mean, toLight);
  return sqrt(cosine * cosine + max(1.0 - dot(mean, mean), 0.0) * spread);
}

// The mean of |n . l| over the unit normals n within a pixel, of which only the mean is known. With it, the mean of
// max(n . l, 0) is (this + mean . l) / 2, and that of max(-n . l, 0) is (this - mean . l) / 2.
fn meanAbsoluteCosine(mean: vec3f, toLight: vec3f, toEye: vec3f) -> f32 {
  return absoluteCosineWithSpread(mean, toLight, kEvenSpread);
}

// Leaves seldom scatter evenly, and the surface buffer has no room to say how they do. So this gives the surface that
// catches as much sun with an even spread as `surface` does with its own, and as much ambient light.
fn withSunSpread(surface: Surface, toSun: vec3f, spread: f32) -> Surface {
  let leaning = dot(surface.normal, toSun) * (1.0 - surface.translucency) / (1.0 + surface.translucency) + 1e-3;
  let gain = (absoluteCosineWithSpread(surface.normal, toSun, spread) + leaning) /
             (absoluteCosineWithSpread(surface.normal, toSun, kEvenSpread) + leaning);
  // The surface buffer holds occlusion up to 2.
  let kept = max(gain, max(0.5 * surface.occlusion, 0.1));
  return Surface(surface.albedo * kept, surface.normal, surface.roughness, surface.occlusion / kept,
                 surface.translucency);
}
