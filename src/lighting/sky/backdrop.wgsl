#include "lighting/sky/cloud_sea.wgsl"

var skyImage: texture_2d<f32>;

fn imageRadiance(direction: vec3f) -> vec3f {
  let halfRow = 0.5 / f32(textureDimensions(skyImage).y);
  let uv = vec2f(turnFromSun(direction), max(acos(clamp(direction.y, -1.0, 1.0)) / kPi, halfRow));
  let stored = textureSampleLevel(skyImage, repeatSampler, uv, 0.0).rgb;
  return weather.imageKnee * stored * stored / max(1.0 - stored * stored, vec3f(0.004));
}

// The sun's disc, with the glare that a lens puts around it.
fn sunGlare(direction: vec3f) -> vec3f {
  let radii = length(direction - sceneLight.toSun) / kSunRadius;
  let disc = saturate((1.0 - radii) * kSunRadius * view.focal + 0.5);
  return sceneLight.sunAtEye * (12.0 * disc + 3.0 / (1.0 + radii * radii));
}

// The poles and the middle of the galaxy, among the stars.
const kGalacticPole = vec3f(-0.8677, 0.0, 0.4971);
const kGalacticCentre = vec3f(-0.0549, -0.9938, -0.0965);

// How well stars show in a direction.
fn starClarity(direction: vec3f) -> f32 {
  return sceneLight.night * sceneLight.night * smoothstep(0.0, 0.25, direction.y);
}

fn milkyWay(direction: vec3f) -> vec3f {
  let among = (vec4f(direction, 0.0) * weather.worldFromStars).xyz;
  let across = dot(among, kGalacticPole);
  let central = 0.5 + 0.5 * dot(among, kGalacticCentre);
  let mottle = noiseAt(vec2f(atan2(dot(among, cross(kGalacticPole, kGalacticCentre)), among.y) * (3.0 / kPi), across), 0.0).xy;
  let band = exp(-across * across * (70.0 - 40.0 * central)) * max(1.0 + 0.4 * mottle.x, 0.0);
  let dust = across + 0.025 * mottle.y;
  return mix(vec3f(0.001, 0.0012, 0.0015), vec3f(0.0062, 0.0052, 0.0044), central * central) *
         (band * (1.0 - 0.7 * central * central * exp(-900.0 * dust * dust)) * starClarity(direction) /
          (1.0 + 8.0 * sceneLight.sunAtClouds.g));
}

// Everything beyond the land in a unit direction, but for the sun, the moon, single stars and the clouds. `spread` is the angle that it stands for.
fn backdrop(direction: vec3f, spread: f32) -> vec3f {
  var sky = skyRadiance(direction);
#if STARRY
  if sceneLight.night > 0.0 { sky += milkyWay(direction); }
#endif
#if CLOUD_SEA
  sky = withCloudSea(sky, direction, spread);
#endif
#if SKY_IMAGE
  return mix(sky, imageRadiance(direction), weather.imageShare * smoothstep(-0.01, 0.03, direction.y));
#else
  return sky;
#endif
}

// How much of a drawn position is lost in the mist along the world's edge. What is near the eye always shows.
fn edgeMist(position: vec3f, metresInside: f32) -> f32 {
  if metresInside >= weather.mistWidth || weather.mistWidth == 0.0 { return 0.0; }
  let metres = length(position);
  let place = (view.eye.xz + position.xz) / weather.mistWidth;
  let billow = 3.6 * valueNoise(0.6 * place, 0u) + 1.8 * valueNoise(2.3 * place.yx, 1u) - 2.7;
  let inside = saturate(metresInside / weather.mistWidth);
  let lapping = clamp(0.25 + 0.18 * billow, 0.0, 0.55);
  return (1.0 - smoothstep(lapping, lapping + 0.45, inside)) * smoothstep(0.1, 0.7, metres / weather.mistWidth);
}
