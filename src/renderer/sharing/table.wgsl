// Fills the numbers and the table that include/farfield/shared_light.wgsl reads.
#include "renderer/picture/display.wgsl"
#include "renderer/shading/water/mirror.wgsl"
#include "renderer/shading/water/surface.wgsl"

// The table starts with square tiles, each the picture at one distance. A first set holds the light of the air and the
// share of the sun that is blocked; a second, the share of a surface's light that the air takes, and that of the sky
// that is blocked. Below them are three panoramas of the sky: a sharp one, a soft one and a matte one.
const kAirTileSide = 32u;
const kAirTilesPerRow = 16u;
const kAirSlices = 48u;
const kAirSlicesPerOctave = 2.8;
const kPanoramasTop = 192u;

@fragment
fn fillNumbers(@builtin(position) at: vec4f) -> @location(0) vec4u {
  var numbers = array<vec4f, 16>();
  let scale = view.focal * view.focal / vec2f(view.size);
  numbers[0] = vec4f(view.rayPerColumn * scale.x, log2(adaptationFactor()));
  numbers[1] = vec4f(view.rayPerRow * scale.y, kAirSlicesPerOctave);
  numbers[2] = vec4f(view.forward, kStoredDistanceUnit);
#if SHARES_SHADOWS
  for (var i = 0; i < 3; i++) {
    numbers[3 + i] = vec4f(transpose(cascades.sunFromWorld)[i].xyz, cascades.depthScales[i]);
    numbers[7 + i] = cascades.placements[i];
  }
  numbers[6] = vec4f(cascades.reaches, 0.0);
#endif
  numbers[10] = vec4f(sceneLight.blocked, 0.0);
#if SHARES_WATER
  numbers[11] = vec4f(kWaterExtinction, kWaterIndex);
#endif
#if FILM_TONE
#if TONE_MAPPED
  numbers[12] = vec4f(kFilmContrast, kFilmMiddle, kFilmLeastChannel, kFilmCrosstalk);
  numbers[13] = vec4f(kNightTint, kNightFading * sceneLight.night);
#endif
#endif
  return bitcast<vec4u>(numbers[u32(at.x)]);
}

// The shares of the sun (x) and of the sky (y) that reach a drawn position, but for what the shadow maps hold.
fn broadLight(position: vec3f, range: f32) -> vec2f {
  let around = surroundingsAt(position, range, 0.0);
  let height = max(altitudeOf(position) - around.horizon.altitude, 0.0);
  var woods = Woods();
#if FOREST
  woods = woodsAt(position, 0.5);
#endif
  var inWoods = lightInWoods(around, woods, height);
#if SHARES_SHADOWS
  inWoods.x = mix(inWoods.x, 1.0, cascadeWeight(range));
#endif
  return inWoods * vec2f(sunOverLand(around, height), 1.0);
}

fn airTexel(texel: vec2u) -> vec4f {
  let tile = texel.y / kAirTileSide * kAirTilesPerRow + texel.x / kAirTileSide;
  let point = vec2f(texel % kAirTileSide * view.size) / f32(kAirTileSide - 1u);
  let range = exp2(f32(tile % kAirSlices) / kAirSlicesPerOctave) - 0.99;
  let direction = normalize(pixelRay(point));
  let position = direction * range;
  // What the eye gets of a black surface, and of one that sends out 1.
  let veil = veilOfAir(point, position);
  var seen = mat2x3f(veil.own, veil.own + veil.clarity);
#if SHARES_WATER
  let submerged = depthOfEye();
  if submerged > 0.0 { seen = mat2x3f(seenUnderWater(seen[0], direction, range, submerged), seenUnderWater(seen[1], direction, range, submerged)); }
#endif
  let blocked = 1.0 - broadLight(position, range);
  return select(vec4f(1.0 + seen[0] - seen[1], blocked.y), vec4f(seen[0] * sceneLight.exposure * adaptationFactor(), blocked.x), tile < kAirSlices);
}

fn skyOrLand(direction: vec3f, spread: f32) -> vec3f {
  if direction.y < 0.0 { return ambientIrradiance(vec3f(0.0, -1.0, 0.0), 0.0) / kPi; }
  return reflectionBeyondPicture(vec3f(), direction, spread, 0.5);
}

fn panoramaTexel(texel: vec2u) -> vec3f {
  const kSoftSamples = 16;
  let sharp = texel.x < 256u;
  if !sharp && (texel.y >= 32u || texel.x >= 384u) { return vec3f(); }
  let place = select(vec2f(texel % 64u) / vec2f(63.0, 31.0), vec2f(texel) / vec2f(255.0, 127.0), sharp);
  let angles = kPi * vec2f(2.0 * place.x - 1.0, place.y);
  let across = vec3f(-sin(angles.x), 0.0, cos(angles.x));
  let direction = vec3f(across.z * sin(angles.y), cos(angles.y), -across.x * sin(angles.y));
  if texel.x >= 320u { return ambientIrradiance(direction, 0.0) / kPi; }
  let samples = select(kSoftSamples, 1, sharp);
  var sum = vec3f();
  for (var i = 0; i < samples; i++) {
    let arm = 0.04 * f32(i) * vec2f(cos(2.4 * f32(i)), sin(2.4 * f32(i)));
    sum += skyOrLand(normalize(direction + arm.x * across + arm.y * cross(direction, across)), 0.02 * f32(samples));
  }
  return sum / f32(samples);
}

@fragment
fn fillTable(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let texel = vec2u(at.xy);
  if texel.y < kPanoramasTop { return airTexel(texel); }
  return vec4f(sceneLight.exposure * panoramaTexel(texel - vec2u(0u, kPanoramasTop)), 1.0);
}
