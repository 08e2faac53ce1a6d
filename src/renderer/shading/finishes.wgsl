// Metal, and surfaces that glow. They exist only with the flag FINISHES.
#include "lighting/shading.wgsl"

// It mirrors the sun, and the broad colours of the sky and the ground.
fn metalRadiance(surface: Surface, toEye: vec3f, reaching: vec2f) -> vec3f {
  let normal = normalize(surface.normal + 1e-6);
  let alpha = max(surface.roughness * surface.roughness, 0.03);
  let mirrored = reflect(-toEye, normal);
  let upward = clamp(mirrored.y / alpha, -1.0, 1.0);
  let around = ambientIrradiance(normalize(mirrored + vec3f(0.0, 2.0 * (1.0 - alpha) * upward, 0.0)), 0.0) / kPi;
  let cosines = saturate(vec2f(dot(normal, toEye), dot(normal, sceneLight.toSun)));
  let lobe = microfacetLobe(dot(normal, halfwayToSun(toEye)), cosines, alpha * alpha, alpha);
  return mix(surface.albedo, vec3f(1.0), schlickFresnel(0.0, 1.0 - surface.roughness, cosines.x)) *
         (sceneLight.sun * (lobe * cosines.y * reaching.x) + around * surface.occlusion * mix(sceneLight.blocked, vec3f(1.0), reaching.y));
}

// Gives what a finish adds, and leaves the rest of the surface for `shade`.
fn takeFinish(words: vec2u, surface: ptr<function, Surface>, toEye: vec3f, reaching: vec2f) -> vec3f {
  let packed = *surface;
  if surfaceKind(words) == kGlowKind {
    *surface = Surface(packed.albedo * (0.5 * packed.occlusion), packed.normal, 0.8, 1.0, 0.0);
    return packed.albedo * glowOf(words);
  }
  *surface = Surface(packed.albedo * (1.0 - packed.translucency), packed.normal, packed.roughness, packed.occlusion, 0.0);
  return packed.translucency * metalRadiance(packed, toEye, reaching);
}
