#include "lighting/light.wgsl"
#include "lighting/shadow/horizon.layout.wgsl"
#include "lighting/sky/cloud_shapes.wgsl"
#include "lighting/sky/weather.wgsl"
#include "terrain/ground.wgsl"

// Fills one level of the horizon maps; see Horizon in horizon.wgsl.

var<uniform> filling: HorizonFill;
var filledHorizons: texture_storage_2d_array<rgba16float, write>;

// How far the ground at a distance along a bearing stands above the level through `start`, which is (x, altitude, z).
fn riseAlong(start: vec3f, bearing: vec2f, metres: f32) -> f32 {
  let offset = start.xz + bearing * metres;
  if distanceInsideWorld(offset) < 0.0 { return -metres; }
  return groundAltitude(offset, max(filling.texel, metres / 128.0)) - start.y - view.curvature * metres * metres;
}

// Gives (clearance, shadowHeight).
fn horizonTowardsSun(start: vec3f) -> vec2f {
  let sunSlope = sceneLight.toSun.y / max(length(sceneLight.toSun.xz), 0.05);
  // The steepest sight line so far, and the distance at which it touches the ground.
  var steepest = vec2f(-1.0, filling.texel);
  var shadowHeight = 0.0;
  // Ground that stays well under the sun's rays cannot even soften a shadow's edge.
  let farthest = (filling.summit - start.y) / max(0.8 * sunSlope - 0.03, 1e-3) + 2.0 * filling.texel;
  var metres = filling.texel;
  for (var i = 0; i < 96 && metres < farthest; i++) {
    if distanceInsideWorld(start.xz + sceneLight.sunBearing * metres) <= 0.0 { break; }
    let rise = riseAlong(start, sceneLight.sunBearing, metres);
    if rise > steepest.x * metres { steepest = vec2f(rise / metres, metres); }
    shadowHeight = max(shadowHeight, rise - sunSlope * metres);
    metres += max(filling.texel, 0.12 * metres);
  }
  // The steps straddle the crest, which would show as bands along a shadow's edge.
  var reach = 0.06 * steepest.y;
  for (var i = 0; i < 6 && reach > 0.25 * filling.texel; i += 2) {
    let middle = steepest.y;
    for (var side = -1.0; side < 2.0; side += 2.0) {
      let tried = middle + side * reach;
      let rise = riseAlong(start, sceneLight.sunBearing, tried);
      if rise > steepest.x * tried { steepest = vec2f(rise / tried, tried); }
    }
    reach *= 0.5;
  }
  return vec2f(atan(sunSlope) - atan(steepest.x), max(shadowHeight, (steepest.x - sunSlope) * steepest.y));
}

// The integral of the cosine to the normal, over the sky of one bearing from the level up to a slope.
fn skyBelow(slope: f32, normal: vec3f, bearing: vec2f) -> f32 {
  let cosSquared = 1.0 / (1.0 + slope * slope);
  return 0.5 * (normal.y * (1.0 - cosSquared) + dot(normal.xz, bearing) * (atan(slope) + slope * cosSquared));
}

// Of the sky that the slope itself faces, the share that other ground leaves open.
fn openSkyAt(start: vec3f, normal: vec3f) -> f32 {
  const kBearings = 7;
  var blocked = 0.0;
  for (var i = 0; i < kBearings; i++) {
    let angle = (f32(i) + 0.3) * (2.0 * kPi / f32(kBearings));
    let bearing = vec2f(cos(angle), sin(angle));
    let own = max(-dot(normal.xz, bearing) / max(normal.y, 0.05), 0.0);
    var slope = own;
    for (var metres = 2.0 * filling.texel; metres * max(slope, 0.2) < filling.summit - start.y; metres *= 2.5) {
      slope = max(slope, riseAlong(start, bearing, metres) / metres);
    }
    blocked += skyBelow(slope, normal, bearing) - skyBelow(own, normal, bearing);
  }
  return saturate(1.0 - 4.0 * blocked / (f32(kBearings) * (1.0 + normal.y)));
}

// See Valley in horizon.wgsl. The floor of a valley lies about one deviation under the mean of the land around.
fn valleyAround(offset: vec2f) -> vec3f {
  const kSamples = 32.0;
  var sums = vec2f();
  for (var i = 0.5; i < kSamples; i += 1.0) {
    let arm = 2600.0 * sqrt(i / kSamples) * vec2f(cos(2.4 * i), sin(2.4 * i));
    var altitude = groundAltitude(offset + arm, 300.0);
#if SEA
    altitude = max(altitude, view.eye.y - weather.overWater);
#endif
    sums += vec2f(1.0, altitude - filling.datum) * (altitude - filling.datum) / kSamples;
  }
  let relief = sqrt(max(sums.y - sums.x * sums.x, 0.0));
  let place = view.eye.xz + offset;
  return vec3f(sums.x - relief, 5.0 + 0.09 * relief, valueNoise(place / 1900.0, 0u) + valueNoise(place.yx / 700.0, 1u) - 1.0);
}

@compute @workgroup_size(8, 8)
fn fillHorizons(@builtin(global_invocation_id) id: vec3u) {
  let offset = filling.corner + (vec2f(id.xy) + 0.5) * filling.texel;
  let altitude = groundAltitude(offset, filling.texel);
  // Beyond the world, and the texels that are filtered with its rim, there is nothing in the way.
  var horizon = vec4f(1.0, 0.0, 1.0, -60000.0);
  if distanceInsideWorld(offset) > -2.0 * filling.texel {
    let start = vec3f(offset.x, altitude, offset.y);
    let openSky = openSkyAt(start, groundNormal(offset, filling.texel));
    horizon = vec4f(horizonTowardsSun(start), openSky, start.y - filling.datum);
  }
  textureStore(filledHorizons, id.xy, filling.level, horizon);
  if filling.isLast == 0u { return; }
  let pattern = cloudPattern((vec2f(id.xy) + 0.5) / vec2f(textureDimensions(filledHorizons)));
  textureStore(filledHorizons, id.xy, filling.level + 1u, vec4f(valleyAround(offset), pattern));
}
