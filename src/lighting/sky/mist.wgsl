// Mist that lies in the valleys, and thins upwards as a logistic curve does, which a ray can be summed over exactly.
#include "lighting/air.wgsl"
#include "lighting/shadow/horizon.wgsl"

// How far under the top of the mist a drawn position lies, in units of its softness.
fn depthInMist(position: vec3f) -> f32 {
  let valley = valleyAt(position.xz);
  return (valley.level - altitudeOf(position)) / valley.softness + 4.0 * weather.valleyMist + 3.5 * valley.patchiness - 1.0;
}

// The share of a drawn position that the mist hides.
fn mistBefore(position: vec3f) -> f32 {
  // Per metre.
  const kExtinction = 0.0014;
  var depths = vec2f(depthInMist(vec3f()), depthInMist(position));
  if abs(depths.x - depths.y) < 0.01 { depths.y = depths.x + 0.01; }
  let sums = max(depths, vec2f(0.0)) + log(1.0 + exp(-abs(depths)));
  let density = weather.valleyMist * (sums.x - sums.y) / (depths.x - depths.y);
  return 1.0 - exp(-kExtinction * weather.valleyMist * density * length(position));
}

// `sunlit` is the share of it that no mountain shades.
fn mistRadiance(direction: vec3f, sunlit: f32) -> vec3f {
  let phase = 0.06 + 0.1 * max(sceneLight.toSun.y, 0.0) + 0.2 * aureolePhase(dot(direction, sceneLight.toSun));
  return 2.1 * mix(sceneLight.shadedHaze, vec3f(luminance(sceneLight.shadedHaze)), 0.4) +
         sceneLight.sunAtClouds * (phase * sunlit * saturate(30.0 * sceneLight.toSun.y));
}
