#include "lighting/light.wgsl"
#include "lighting/shadow/horizon.layout.wgsl"
#include "lighting/sky/noise.wgsl"
#include "lighting/sky/weather.wgsl"

var<uniform> horizons: HorizonUniform;
// A layer of Horizon for each level. One more holds a Valley over the last level's window, and in alpha the clouds'
// pattern, which is there because shading can bind no other texture.
var horizonMaps: texture_2d_array<f32>;

// What the land around does to the light at one point of the ground.
struct Horizon {
  // How far the sun stands above the skyline, in radians. Being smooth, it gives edges finer than the maps' texels.
  clearance: f32,
  // How high above the ground a mountain's shadow reaches.
  shadowHeight: f32,
  openSky: f32,
  // Of the ground, roughly.
  altitude: f32,
}

struct HorizonPlace {
  uv: vec2f,
  layer: i32,
  datum: f32,
}

// Under a point at `offset` from the eye and `range` metres away. Towards a level's rim, `lot`, from 0 to 1, shares
// pixels out between it and the next. After a jump, fine levels lie elsewhere for a few frames, and coarser ones stand
// in. The last has a rim with nothing in the way.
fn horizonPlace(offset: vec2f, range: f32, lot: f32) -> HorizonPlace {
  let last = horizons.lastLevel;
  var level = clamp((bitcast<i32>(range * horizons.inverseReach * (1.0 + 0.3 * lot)) >> 23u) - 126, 0, last);
  var window: vec4f;
  var uv: vec2f;
  loop {
    window = horizons.windows[level];
    uv = (offset - window.xy) * window.z;
    if level == last || all(abs(uv - 0.5) < vec2f(0.5)) { break; }
    level++;
  }
  return HorizonPlace(uv, level, window.w);
}

fn horizonIn(place: HorizonPlace) -> Horizon {
  let texel = textureSampleLevel(horizonMaps, lightSampler, place.uv, place.layer, 0.0);
  return Horizon(texel.x, texel.y, texel.z, texel.w + place.datum);
}

struct Valley {
  // The altitude that mist fills it to, and the height over which that thins.
  level: f32,
  softness: f32,
  // From -1 to 1 over a kilometre or so.
  patchiness: f32,
}

fn valleyAt(offset: vec2f) -> Valley {
  let window = horizons.windows[horizons.lastLevel];
  let texel = textureSampleLevel(horizonMaps, lightSampler, (offset - window.xy) * window.z, horizons.lastLevel + 1, 0.0);
  return Valley(texel.x + window.w, max(texel.y, 1.0), texel.z);
}

// The share of the sun that the clouds leave to a drawn position.
fn sunPastClouds(position: vec3f) -> f32 {
#if CLOUDS
  let toSun = sceneLight.toSun;
  let under = weather.cloudBase + 300.0 - altitudeOf(position);
  let overhead = weather.cloudEye.xz + position.xz + toSun.xz * (max(under, 0.0) / max(toSun.y, 0.15));
  let pattern = textureSampleLevel(horizonMaps, repeatSampler, overhead / kCloudRepeat, horizons.lastLevel + 1, 0.0).a;
  // A low sun shines in under them unless the sky is overcast, and a world should not open in their shade.
  let presence = saturate(max(5.0 * toSun.y - 0.6, -weather.cloudThreshold)) *
                 saturate(distance(view.eye.xz + position.xz, weather.sunnySpot) / 900.0 - 0.5);
  return 1.0 - 0.8 * presence * smoothstep(-0.05, 0.4, pattern - weather.cloudThreshold + min(under, 0.0) / 700.0);
#else
  return 1.0;
#endif
}

// The share of the sun that the land leaves to a point this far above the ground.
fn sunOverHorizon(horizon: Horizon, height: f32) -> f32 {
  // Wider than the sun's disc, for the glow around it and the trees on the skyline.
  const kPenumbra = 3.0 * kSunRadius;
  let onGround = smoothstep(-kPenumbra, kPenumbra, horizon.clearance);
  return max(onGround, saturate((height - 0.7 * horizon.shadowHeight) / (0.6 * horizon.shadowHeight + 2.0)));
}

// The share of the air between the eye and a drawn position that is in sunlight. `jitter` is from 0 to 1.
fn sunlitShareOfAir(position: vec3f, jitter: f32) -> f32 {
  const kSamples = 8;
  // A high sun casts shadows that hold too little air to show.
  let shows = 1.0 - smoothstep(0.35, 0.5, sceneLight.toSun.y);
  if shows <= 0.0 { return 1.0; }
  var shaded = 0.0;
  for (var i = 0; i < kSamples; i++) {
    let point = position * ((f32(i) + jitter) / f32(kSamples));
    let horizon = horizonIn(horizonPlace(point.xz, length(point), 0.0));
    shaded += 1.0 - sunOverHorizon(horizon, altitudeOf(point) - horizon.altitude);
  }
  return 1.0 - shows * shaded / f32(kSamples);
}
