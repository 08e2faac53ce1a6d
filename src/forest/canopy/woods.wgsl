// The trees on a piece of ground, on average. The cache's first layer holds the square root of their albedo, and their
// occlusion; its second, the parts of Woods, the first two as square roots.
#include "forest/canopy/canopy.layout.wgsl"
#include "terrain/cache/cache.wgsl"
#include "terrain/ground.wgsl"

var<uniform> canopyLook: CanopyLook;
var woodsCache: texture_2d_array<f32>;

struct Woods {
  // Their optical depth towards the sun, and their area as in CanopySpecies.
  sunDepth: f32,
  area: f32,
  height: f32,
  // The share of the area that the tall species have.
  tall: f32,
  place: CachePlace,
}

// Under a drawn position.
fn woodsAt(position: vec3f, lot: f32) -> Woods {
  let place = cachePlace(canopyLook.cache, position, lot);
  let stored = textureSampleLevel(woodsCache, groundSampler, place.uv, place.layer + 1, 0.0);
  return Woods(stored.x * stored.x * kMostSunDepth, stored.y * stored.y * canopyLook.mostArea, stored.z * canopyLook.mostHeight,
               stored.w, place);
}

// How many metres a ray goes for each metre that it falls towards the ground.
fn pathPerHeightOf(direction: vec3f, normal: vec3f) -> f32 {
  return normal.y / max(abs(dot(direction, normal)), 0.004);
}

// The share of trees that the canopy stands for at a distance. Single trees have the rest.
fn canopyShare(distance: f32, reach: f32) -> f32 {
  return saturate((distance / max(reach, 1e-3) - kCanopyStart) * (1.0 / (1.0 - kCanopyStart)));
}
