#include "forest/shading.wgsl"
#include "lighting/air.wgsl"
#include "lighting/shadow/cascades.wgsl"
#include "lighting/shadow/horizon.wgsl"
#include "lighting/sky/clouds.wgsl"
#include "terrain/ground.wgsl"

// Puts together all that can stand between a point and its light: clouds, mountains, single trees and the forest at large.

// Noise from 0 to 1 that is unrelated to `dither`, by which trees fade.
fn shadowNoise(pixel: vec2u) -> f32 {
  return dither(pixel.yx * vec2u(2u, 3u) + view.noiseSeed * 7u);
}

// The shares of the sun (x) and of the sky (y) that reach a drawn position, on the ground or on a tree.
// `solid` is the position of what the depth buffer holds.
fn lightReaching(pixel: vec2u, position: vec3f, onTree: bool, solid: vec3f) -> vec2f {
#if SHADOWS
  let horizon = horizonAt(position);
  var height = 0.0;
  if onTree {
    height = altitudeOf(position) - groundAltitude(position.xz, length(position) / view.focal);
  }
  let overLand = sunOverHorizon(horizon, height) * sunPastClouds(position);
  var woods = horizon.woods;
  if distance(position, solid) < 0.05 * length(position) { woods = woodsIn(pixel, woods); }
  var amongTrees = lightAmongTrees(position, height, woods);
#if TREE_SHADOWS
  let mapped = cascadeWeight(position);
  if mapped * overLand > 0.0 {
    // A card knows only the mean depth of several leaves, of which the nearest show most.
    let doubt = select(min(6.0 * length(position) / view.focal, 0.5), 0.0, all(position == solid));
    amongTrees.x = mix(amongTrees.x, sunPastTrees(position, onTree, doubt, shadowNoise(pixel)), mapped);
  }
#endif
  return vec2f(overLand * amongTrees.x, horizon.openSky * amongTrees.y);
#else
  return vec2f(1.0);
#endif
}

// The share of the sun that clouds and mountains leave to a drawn position on the water.
fn sunOnWater(position: vec3f) -> f32 {
#if SHADOWS
  let horizon = horizonAt(position);
  return sunOverHorizon(horizon, altitudeOf(position) - horizon.altitude) * sunPastClouds(position);
#else
  return 1.0;
#endif
}

// The colour that a drawn position fades to, with the shadows that mountains cast through the air before it.
fn hazeBefore(pixel: vec2u, position: vec3f) -> vec3f {
#if !HAZE
  return vec3f(0.0);
#elif SHADOWS
  let jitter = select(shadowNoise(pixel), 0.5, view.noiseSeed == 0u);
  return hazeRadiance(normalize(position), sunlitShareOfAir(position, jitter));
#else
  return hazeRadiance(normalize(position), 1.0);
#endif
}
