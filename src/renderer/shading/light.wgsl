// Puts together all that can stand between a point and its light: clouds, mountains, casters and the forest at large.
#include "forest/shading.wgsl"
#include "lighting/shadow/cascades.wgsl"
#include "lighting/shadow/horizon.wgsl"
#include "lighting/sky/backdrop.wgsl"

// What all things over one point of the ground share.
struct Surroundings {
  horizon: Horizon,
  pastClouds: f32,
  inHotSpot: f32,
}

fn surroundingsAt(position: vec3f, range: f32, lot: f32) -> Surroundings {
#if SHADOWS
  return Surroundings(horizonIn(horizonPlace(position.xz, range, lot)), sunPastClouds(position), hotSpot(position * (-1.0 / range)));
#else
  return Surroundings();
#endif
}

// The share of the sun that clouds and mountains leave to a height above the ground.
fn sunOverLand(around: Surroundings, height: f32) -> f32 {
#if SHADOWS
  return sunOverHorizon(around.horizon, height) * around.pastClouds;
#else
  return 1.0;
#endif
}

// The shares of the sun (x) and of the sky (y) that the trees around leave to a height above the ground, on average.
fn lightInWoods(around: Surroundings, woods: Woods, height: f32) -> vec2f {
#if SHADOWS
#if FOREST
  return lightAmongTrees(woods, height, around.inHotSpot) * vec2f(1.0, around.horizon.openSky);
#else
  return vec2f(1.0, around.horizon.openSky);
#endif
#else
  return vec2f(1.0);
#endif
}

// The share of the sun that a surface's own crown leaves to it.
fn sunInCrown(around: Surroundings, surface: Surface) -> f32 {
#if SHADOWS
  return sunWithinCrown(surface.occlusion, surface.translucency, around.inHotSpot);
#else
  return 1.0;
#endif
}

// The shares of the sun (x) and of the sky (y) that reach a drawn position on a surface of some kind. Only the near band
// reads the shadow maps.
fn lightReaching(around: Surroundings, woods: Woods, position: vec3f, range: f32, kind: u32, lots: vec3f) -> vec2f {
  let casts = kind > kCoverKind;
  let height = select(0.0, altitudeOf(position) - around.horizon.altitude, casts);
  let overLand = sunOverLand(around, height);
  var inWoods = lightInWoods(around, woods, height);
#if READS_SHADOW_MAPS
  let mapped = cascadeWeight(range);
  if mapped * overLand > 0.0 {
    // A card knows only the mean depth of several leaves, of which the nearest show most.
    let doubt = select(0.0, min(6.0 * range / view.focal, 0.5), kind == kCardKind);
    inWoods.x = mix(inWoods.x, sunPastCasters(position, range, casts, doubt, lots), mapped);
  }
#endif
  return vec2f(overLand * inWoods.x, inWoods.y);
}

// The share of a drawn position that does not give way to the backdrop at the world's edge.
fn clearOfMist(position: vec3f) -> f32 {
#if EDGE_MIST
  return 1.0 - edgeMist(position, distanceInsideWorld(position.xz));
#else
  return 1.0;
#endif
}
