#include "gpu/view.wgsl"
#include "lighting/light.wgsl"

// The twins of lighting/light.h's functions of the air.

// The smooth part and the aureole of the sky, then those of the haze.
var skyPanoramas: texture_2d_array<f32>;

fn aureolePhase(cosine: f32) -> f32 {
  let g = vec2f(kBroadAureole, kNarrowAureole);
  let spread = 1.0 + g * g - 2.0 * g * cosine;
  let lobes = (1.0 - g * g) * inverseSqrt(spread) / (4.0 * kPi * spread);
  return mix(lobes.x, lobes.y, kNarrowAureoleShare);
}

// From 0 to 1 clockwise round the horizon, with the sun in the middle.
fn turnFromSun(direction: vec3f) -> f32 {
  let bearing = sceneLight.skyBearing;
  let across = bearing.x * direction.z - bearing.y * direction.x;
  return 0.5 + atan2(across, dot(bearing, direction.xz) + 1e-9) / (2.0 * kPi);
}

fn panoramaRadiance(layer: u32, direction: vec3f) -> vec3f {
#if PLAIN_SKY
  return sceneLight.background;
#else
  let size = vec2f(textureDimensions(skyPanoramas));
  let entry = vec2f(turnFromSun(direction), 0.5 + 0.5 * sign(direction.y) * sqrt(abs(direction.y)));
  let uv = (entry * (size - 1.0) + 0.5) / size;
  let aureole = textureSampleLevel(skyPanoramas, lightSampler, uv, layer + 1u, 0.0).rgb;
  return textureSampleLevel(skyPanoramas, lightSampler, uv, layer, 0.0).rgb +
         aureole * aureolePhase(dot(direction, sceneLight.toSun));
#endif
}

fn skyRadiance(direction: vec3f) -> vec3f {
  return panoramaRadiance(0u, direction);
}

// `sunlit` is the share of the air along the ray that is not in shadow.
fn hazeRadiance(direction: vec3f, sunlit: f32) -> vec3f {
  return mix(sceneLight.shadedHaze, panoramaRadiance(2u, direction), sunlit);
}

// The share of light that passes along a straight path between two altitudes.
fn airTransmittance(startAltitude: f32, endAltitude: f32, metres: f32) -> vec3f {
  let thinning = 1.0 / vec2f(kMoleculeScaleHeight, kAerosolScaleHeight);
  let climb = max(abs(endAltitude - startAltitude) * thinning, vec2f(1e-3));
  let density = exp(-max(min(startAltitude, endAltitude), 0.0) * thinning) * (1.0 - exp(-climb)) / climb;
  return exp(-metres * (sceneLight.moleculeExtinction * density.x + sceneLight.aerosolExtinction * density.y));
}

// The share of light that reaches the eye from a drawn position. hazeRadiance makes up the rest.
fn clarityAt(position: vec3f) -> vec3f {
#if HAZE
  return airTransmittance(view.eye.y, altitudeOf(position), length(position));
#else
  return vec3f(1.0);
#endif
}

fn throughHaze(radiance: vec3f, position: vec3f, sunlit: f32) -> vec3f {
  return mix(hazeRadiance(normalize(position), sunlit), radiance, clarityAt(position));
}
