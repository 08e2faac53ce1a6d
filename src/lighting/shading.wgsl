#include "lighting/normal_spread.wgsl"
#include "lighting/surface.wgsl"
#include "lighting/tone.wgsl"

// The irradiance from sky and ground on a surface's front, plus `translucency` times that on its back. For a mean
// normal the quadratic terms fade, as they do over normals that scatter.
fn ambientIrradiance(n: vec3f, translucency: f32) -> vec3f {
  var even = sceneLight.ambient[0];
  var odd = sceneLight.ambient[2] * n.y;
#if !PLAIN_SKY
  let square = n * n;
  odd += sceneLight.ambient[1] * n.x + sceneLight.ambient[3] * n.z;
  even += sceneLight.ambient[4] * (n.x * n.y) + sceneLight.ambient[5] * (n.y * n.z) +
          sceneLight.ambient[6] * (n.z * n.x) + sceneLight.ambient[7] * (square.x - square.z) +
          sceneLight.ambient[8] * (2.0 * square.y - square.x - square.z);
#endif
  return max(even.rgb * (1.0 + translucency) + odd.rgb * (1.0 - translucency), vec3f(0.0));
}

// The GGX distribution times Hammon's fit of Smith's visibility. `cosines` are the normal's to the eye and the sun.
fn microfacetLobe(cosHalfway: f32, cosines: vec2f, alphaSquared: f32, maskingAlpha: f32) -> f32 {
  let spread = saturate(cosHalfway) * saturate(cosHalfway) * (alphaSquared - 1.0) + 1.0;
  let masking = mix(2.0 * cosines.x * cosines.y, cosines.x + cosines.y, maskingAlpha);
  return alphaSquared / (2.0 * kPi * spread * spread * max(masking, 1e-3));
}

fn halfwayToSun(toEye: vec3f) -> vec3f {
  return normalize(toEye + sceneLight.toSun + vec3f(0.0, 1e-6, 0.0));
}

fn schlickFresnel(facing: f32, grazing: f32, cosine: f32) -> f32 {
  let away = 1.0 - saturate(cosine);
  return mix(facing, grazing, away * away * away * away * away);
}

fn sunHighlight(surface: Surface, toEye: vec3f) -> f32 {
  let roughness = max(surface.roughness, 0.1);
  let alpha = roughness * roughness;
  let focus = max(dot(surface.normal, surface.normal), 1e-8);
  let halfway = halfwayToSun(toEye);
  let scatter = max(1.0 - focus, 0.0);
  // Normals that scatter within the pixel widen the lobe, as roughness does. Those that glint lie along the halfway
  // vector, wherever their mean points, and in the end they spread over four times what the widest lobe does.
  let alphaSquared = min(alpha * alpha + scatter, 1.0);
  let ofMean = abs(vec2f(dot(surface.normal, toEye), dot(surface.normal, sceneLight.toSun)));
  // Few of them are seen edge on.
  let ofGlints = max(dot(toEye, halfway), sqrt(0.14 * scatter));
  let cosines = mix(ofMean, vec2f(ofGlints), scatter / (scatter + alpha * alpha));
  let lobe = microfacetLobe(dot(surface.normal, halfway) * inverseSqrt(focus), cosines, alphaSquared, alpha) *
             (1.0 - 0.75 * scatter);
  return (1.0 - alpha) * lobe * schlickFresnel(0.04, max(1.0 - roughness, 0.04), dot(toEye, halfway));
}

// The radiance that leaves a surface towards the eye. `reaching` is the share of the sun's light (x) and of the
// sky (y) that other objects leave unblocked.
fn shade(surface: Surface, toEye: vec3f, reaching: vec2f) -> vec3f {
  let cosine = dot(surface.normal, sceneLight.toSun);
  let either = max(meanAbsoluteCosine(surface.normal, sceneLight.toSun, toEye), abs(cosine));
  let front = 0.5 * (either + cosine) * reaching.x;
  let back = 0.5 * (either - cosine) * reaching.x;
  let unblocked = surface.occlusion * mix(sceneLight.blocked, vec3f(1.0), reaching.y);
  let ambient = ambientIrradiance(surface.normal, surface.translucency) * unblocked;
  var radiance = surface.albedo * (sceneLight.sun * (front + surface.translucency * back) + ambient) / kPi;
  if surface.roughness < 1.0 && front > 0.0 { radiance += sceneLight.sun * (front * sunHighlight(surface, toEye)); }
  return radiance;
}
