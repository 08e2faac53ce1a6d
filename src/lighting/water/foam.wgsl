// Where water is white.
#include "core/hash.wgsl"
#include "lighting/water/inland.wgsl"

fn foamPattern(place: vec2f, heading: vec2f) -> f32 {
  // Streaks lie along the current.
  let streaks = valueNoise(1.3 * place, 5u) + valueNoise(1.3 * (place + 0.6 * heading), 5u);
  return 0.3 * streaks + 0.4 * valueNoise(5.0 * place, 6u);
}

// Veils and strands that drop at one speed. They fray as `aside` goes from the middle to one at the edge.
fn fallingFoam(across: f32, aside: f32, altitude: f32) -> f32 {
  let dropped = altitude + 7.0 * min(weather.waves, 1.0) * weather.waveSeconds;
  let veils = 0.55 * valueNoise(vec2f(2.2 * across, 0.22 * dropped), 5u) + 0.45 * valueNoise(vec2f(9.0 * across, 0.9 * dropped), 6u);
  return smoothstep(0.0, 0.6, veils - aside * aside * (0.9 * valueNoise(vec2f(0.3 * across, 0.11 * altitude), 7u)));
}

// Lines of surf follow the bed's contours up the shore, each with a sharp front and a fading wake.
fn surfAt(offset: vec2f, depth: f32) -> f32 {
  const kDeepest = 0.9;
  const kSeconds = 8.0;
  if depth >= kDeepest { return 0.0; }
  let lag = valueNoise(0.0625 * (weather.waveOrigin + offset), 7u);
  let behind = fract(2.2 * sqrt(depth) + lag + min(weather.waves, 1.0) * weather.waveSeconds / kSeconds);
  return min(weather.waves, 1.0) * saturate(20.0 * behind) * (1.0 - behind) * (1.0 - behind) * (1.0 - smoothstep(0.2, kDeepest, depth));
}

// The share of the surface that is white: over steep ground, along the edge, and in the sea's surf.
fn foamOn(flooding: Flooding, position: vec3f) -> f32 {
  let water = flooding.water;
  var amount = max(0.85 * smoothstep(0.03, 0.45, water.fall), 0.3 * saturate(1.0 - flooding.depth / 0.08));
#if SEA
  if isSea(water) { amount = max(amount, surfAt(position.xz, flooding.depth)); }
#endif
  if amount <= 0.0 { return 0.0; }
  let blur = saturate(2.0 * length(position) / view.focal);
  if blur == 1.0 { return 0.8 * amount; }
  if water.fall > 0.8 { return mix(fallingFoam(water.across, water.across / water.halfWidth, altitudeOf(position)), 0.68, blur); }
  let heading = water.current / max(length(water.current), 1e-3);
  let drift = driftAt(position.xz, water.current);
  var pattern = foamPattern(drift.places.xy, heading);
  if any(water.current != vec2f()) { pattern = mix(pattern, foamPattern(drift.places.zw, heading), drift.second); }
  return mix(smoothstep(0.62, 0.95, pattern + 0.45 * amount) * saturate(4.0 * amount), 0.8 * amount, blur);
}
