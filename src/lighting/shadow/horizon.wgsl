#include "gpu/view.wgsl"
#include "lighting/light.wgsl"
#include "lighting/shadow/horizon.layout.wgsl"

var<uniform> horizons: HorizonUniform;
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

// The finest level from `first` on that holds a point; after a jump, fine ones lie elsewhere for a few frames.
fn horizonTexel(offset: vec2f, first: u32) -> vec4f {
  for (var level = min(first, horizons.lastLevel); level <= horizons.lastLevel; level++) {
    let window = horizons.windows[level];
    let uv = (offset - window.xy) * window.z;
    if all(abs(uv - 0.5) < vec2f(0.5)) { return textureSampleLevel(horizonMaps, lightSampler, uv, level, 0.0); }
  }
  return vec4f(1.0, 0.0, 1.0, -60000.0);
}

fn horizonLevelAt(position: vec3f) -> f32 {
  return max(log2(length(position) * horizons.inverseReach) + 1.0, 0.0);
}

fn horizonFromTexel(texel: vec4f) -> Horizon {
  return Horizon(texel.x, texel.y, texel.z, texel.w + horizons.datum);
}

// Under a drawn position.
fn horizonAt(position: vec3f) -> Horizon {
  let level = horizonLevelAt(position);
  var texel = horizonTexel(position.xz, u32(level));
  let handOver = smoothstep(0.6, 1.0, fract(level));
  if handOver > 0.0 { texel = mix(texel, horizonTexel(position.xz, u32(level) + 1u), handOver); }
  return horizonFromTexel(texel);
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
  const kSamples = 3;
  // A high sun casts shadows that hold too little air to show.
  let shows = 1.0 - smoothstep(0.35, 0.5, sceneLight.toSun.y);
  if shows <= 0.0 { return 1.0; }
  var shaded = 0.0;
  for (var i = 0; i < kSamples; i++) {
    let point = position * ((f32(i) + jitter) / f32(kSamples));
    let horizon = horizonFromTexel(horizonTexel(point.xz, u32(horizonLevelAt(point))));
    shaded += 1.0 - sunOverHorizon(horizon, altitudeOf(point) - horizon.altitude);
  }
  return 1.0 - shows * shaded / f32(kSamples);
}
