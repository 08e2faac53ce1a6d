#include "gpu/view.wgsl"
#include "lighting/light.wgsl"
#include "lighting/shadow/horizon.layout.wgsl"

var<uniform> horizons: HorizonUniform;
// Each level has two layers: the land, and the woods on it.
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
  // For the forest's own use.
  woods: vec4f,
}

// The two texels of the finest level from `first` on that holds a point. After a jump, fine ones lie elsewhere for a
// few frames. The last level has a rim with nothing in the way.
fn horizonTexels(offset: vec2f, first: u32) -> mat2x4f {
  let last = horizons.lastLevel;
  var level = min(first, last);
  var uv: vec2f;
  loop {
    let window = horizons.windows[level];
    uv = (offset - window.xy) * window.z;
    if level == last || all(abs(uv - 0.5) < vec2f(0.5)) { break; }
    level++;
  }
  return mat2x4f(textureSampleLevel(horizonMaps, lightSampler, uv, 2u * level, 0.0),
                 textureSampleLevel(horizonMaps, lightSampler, uv, 2u * level + 1u, 0.0));
}

fn horizonLevelAt(position: vec3f) -> f32 {
  return max(log2(length(position) * horizons.inverseReach) + 1.0, 0.0);
}

fn horizonFromTexels(texels: mat2x4f) -> Horizon {
  return Horizon(texels[0].x, texels[0].y, texels[0].z, texels[0].w + horizons.datum, texels[1]);
}

// Under a drawn position.
fn horizonAt(position: vec3f) -> Horizon {
  let level = horizonLevelAt(position);
  var texels = horizonTexels(position.xz, u32(level));
  let handOver = smoothstep(0.6, 1.0, fract(level));
  if handOver > 0.0 { texels += (horizonTexels(position.xz, u32(level) + 1u) - texels) * handOver; }
  return horizonFromTexels(texels);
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
    let horizon = horizonFromTexels(horizonTexels(point.xz, u32(horizonLevelAt(point))));
    shaded += 1.0 - sunOverHorizon(horizon, altitudeOf(point) - horizon.altitude);
  }
  return 1.0 - shows * shaded / f32(kSamples);
}
