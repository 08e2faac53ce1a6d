// The faces of masonry, which have no images. `footprint` is the metres of a pixel.
#include "core/hash.wgsl"
#include "lighting/surface.wgsl"
#include "solids/masonry.layout.wgsl"

// Noise about zero, with features of `size` metres, that fades as a pixel grows to that.
fn blotches(at: vec2f, size: vec2f, footprint: f32) -> f32 {
  return (valueNoise(at / size, 7u) - 0.5) * saturate(1.5 - 2.0 * footprint / min(size.x, size.y));
}

// Rock-faced blocks in courses. `axes` are the ways that `at`, in metres, grows.
fn stonework(mean: Surface, at: vec2f, axes: mat2x3f, footprint: f32) -> Surface {
  const kCourse = 0.4;
  const kJoint = 0.012;
  let course = floor(at.y / kCourse);
  let lot = unitFromHash(hashCell(vec2i(0, i32(course)), 1u));
  let size = vec2f(0.6 + 0.45 * lot, kCourse);
  // The sine makes the stones of one course differ in length.
  let place = vec2f(at.x / size.x + 9.0 * lot + 0.2 * sin(2.3 * at.x + 40.0 * lot), at.y / kCourse);
  let own = unpack4x8unorm(hashCell(vec2i(floor(place)), 2u)) - 0.5;
  let onStone = at + 31.0 * own.zw;
  let fromMiddle = fract(place) - 0.5;
  let coarse = vec2f(blotches(onStone, vec2f(0.13), footprint), blotches(onStone + 5.3, vec2f(0.11), footprint));
  let fine = vec2f(blotches(onStone, vec2f(0.03), footprint), blotches(onStone + 5.3, vec2f(0.02), footprint));
  let inside = (0.5 - abs(fromMiddle)) * size + 0.016 * coarse + 0.004 * fine;
  let shown = saturate(1.5 - 4.0 * footprint);
  let joints = saturate((kJoint - inside) / footprint + 0.5) * min(2.0 * kJoint / footprint, 1.0);
  let joint = max(joints.x, joints.y) * shown;
  let rounding = sign(fromMiddle) * saturate(1.0 - inside / 0.05) * saturate(1.5 - 25.0 * footprint);
  let tilt = (0.5 * rounding + 0.45 * coarse + 0.35 * fine + 0.12 * shown * own.zw) * (1.0 - joint);

  let stains = blotches(at, vec2f(0.5, 2.7), footprint) + blotches(at, vec2f(3.1, 1.9), footprint);
  let tone = shown * (0.75 * own.x + vec3f(0.14, 0.02, -0.16) * own.y) + 0.45 * coarse.x + 0.5 * fine.y + vec3f(0.55, 0.48, 0.6) * stains;
  return Surface(mean.albedo * exp2(tone) * (1.04 - 0.55 * joint), normalize(mean.normal + axes * tilt), mean.roughness,
                 mean.occlusion * (1.0 - 0.5 * joint), 0.0);
}

// The share of a pixel inside a box about zero, which repeats at `period`.
fn inBoxes(at: vec2f, half: vec2f, period: vec2f, footprint: f32) -> f32 {
  let sharp = saturate((half - abs(at)) / footprint + 0.5) * min(2.0 * half / footprint, vec2f(1.0));
  let shares = mix(sharp, 2.0 * half / period, saturate(2.0 * footprint / period - 0.6));
  return shares.x * shares.y;
}

fn withWindows(plaster: Surface, at: vec2f, footprint: f32) -> Surface {
  const kPeriod = vec2f(kWindowBay, kStorey);
  let cell = vec2i(floor(at / kPeriod));
  let style = unpack4x8unorm(hashCell(vec2i(cell.x / i32(kBaysPerStyle), 0), 3u));
  let own = unitFromHash(hashCell(cell, 4u));
  let within = (fract(at / kPeriod) - vec2f(0.5, 0.55)) * kPeriod;
  let half = vec2f(0.42 + 0.2 * style.x, 0.66);
  let opening = inBoxes(within, half, kPeriod, footprint);
  let glass = inBoxes(within, half - 0.07, kPeriod, footprint) - inBoxes(within, vec2f(0.035, half.y - 0.07), kPeriod, footprint);
  let shutters = f32(style.x < 0.6) * (inBoxes(within, half * vec2f(1.85, 1.0), kPeriod, footprint) - opening);
  let sill = inBoxes(within + vec2f(0.0, half.y + 0.05), vec2f(half.x + 0.08, 0.05), kPeriod, footprint);
  let paint = mix(vec3f(0.085, 0.04, 0.02), vec3f(0.035, 0.075, 0.06), step(0.7, style.y));
  var surface = plaster;
  surface.albedo = mix(mix(surface.albedo, vec3f(0.3), sill), paint * (1.0 + blotches(at, vec2f(1.0, 0.07), footprint)), shutters);
  surface.albedo = mix(surface.albedo, select(vec3f(0.5), paint, style.z < 0.5), opening);
  // Some have a curtain, and the lintel shades the top of all.
  surface.albedo = mix(surface.albedo, vec3f(0.012, 0.016, 0.022) * (1.0 + 7.0 * own * own * own * saturate(3.0 * (0.45 - within.y))), glass);
  surface.roughness = mix(surface.roughness, 0.15, glass);
  return surface;
}

// Each row lies on the one below it.
fn roofing(mean: Surface, at: vec2f, axes: mat2x3f, footprint: f32) -> Surface {
  const kTile = vec2f(0.24, 0.3);
  let row = floor(at.y / kTile.y);
  let place = vec2f(at.x / kTile.x + 0.5 * row, at.y / kTile.y);
  let own = unpack4x8unorm(hashCell(vec2i(floor(place)), 6u)) - 0.5;
  let within = fract(place) - 0.5;
  let shown = saturate(1.5 - 7.0 * footprint);
  let gaps = saturate(-5.0 * within.y - 1.3) + saturate(12.0 * abs(within.x) - 5.2) - 0.16;
  let tone = saturate(1.5 - 3.0 * footprint) * 0.55 * own.x + 0.5 * blotches(at, vec2f(0.7, 2.5), footprint) - 1.3 * shown * gaps;
  return Surface(mean.albedo * exp2(tone), normalize(mean.normal + axes * (shown * (0.16 * own.yz + vec2f(0.3 * within.x, 0.0)))), 0.7, 1.0, 0.0);
}

fn finished(mean: Surface, finish: u32, at: vec2f, axes: mat2x3f, footprint: f32) -> Surface {
  if finish == kRoofFinish { return roofing(mean, at, axes, footprint); }
  var surface = mean;
  let wall = finish == kWallFinish;
  if finish != kStoneFinish { surface.occlusion = 1.0; }
  if finish == kStoneFinish || (wall && at.y < -kStorey * round(255.0 * mean.occlusion)) {
    if wall { surface.albedo = vec3f(0.12, 0.105, 0.085) + 0.12 * mean.albedo; }
    return stonework(surface, at * select(1.0, 1.6, wall), axes, footprint);
  }
  surface.albedo *= exp2(0.22 * blotches(at, vec2f(0.6, 3.0), footprint) + 0.16 * blotches(at, vec2f(0.06), footprint));
  if wall && at.y < 0.0 { return withWindows(surface, at, footprint); }
  return surface;
}
