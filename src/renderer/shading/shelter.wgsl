// What the rock over a cave leaves of the light. It exists only with the flag CAVES.
#include "caves/lamps.wgsl"
#include "renderer/shading/light.wgsl"

// The shares of the sun (x) and of the sky (y) that come to a wall, or to anything else that is under the ground.
fn shelterOf(words: vec2u, normal: vec3f, position: vec3f, lots: vec2f) -> vec2f {
  let kind = surfaceKind(words);
  if kind < kSolidKind { return vec2f(1.0); }
  let wall = unpackWall(words);
  var daylight = wall.daylight;
  // Its own back is too near for the maps to shade a wall.
  var facing = saturate(8.0 * dot(wall.normal, sceneLight.toSun) - 0.4);
  if !isWall(words) {
    // Trees are too many to ask about from outside.
    let leafy = kind == kFoliageKind || kind == kCardKind;
    if (leafy && lamps.enclosed == 0.0) || !isUnderground(position) { return vec2f(1.0); }
    daylight = daylightAt(position, normal, vec2u((1u << min(lamps.skylights, kMostLamps)) - 1u, 0u), lots);
    facing = 1.0;
  }
  // Beyond the shadow maps, the sun comes about as far in as much of the sky does.
  var sun = smoothstep(0.25, 0.6, daylight);
#if READS_SHADOW_MAPS
  sun = mix(sun, smoothstep(0.0002, 0.002, daylight), cascadeWeight(length(position)));
#endif
  return vec2f(sun * facing, daylight);
}
