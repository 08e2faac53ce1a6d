#include "core/hash.wgsl"
#include "core/math.wgsl"

// The twins of world/detail.cpp, which explains them.

const kDetailAmplitude = 0.14;
const kDetailFalloff = 0.46;
const kDetailStripeFalloff = 0.8;
const kDetailBranching = 0.7;
const kDetailExposure = 0.9;

fn detailWeight(slope: f32) -> f32 {
  return smoothstep(0.06, 0.76, slope);
}

fn detailWave(turns: vec4f) -> vec4f {
  let t = abs(2.0 * fract(turns) - 1.0);
  return 2.0 * t * t * (3.0 - 2.0 * t) - 1.0;
}

fn detailStripes(square: vec2i, f: vec2f, across: vec2f, seed: u32) -> vec2f {
  let phases = vec4f(unitFromHash(hashCell(square, seed)), unitFromHash(hashCell(square + vec2i(1, 0), seed)),
                     unitFromHash(hashCell(square + vec2i(0, 1), seed)), unitFromHash(hashCell(square + 1, seed)));
  let turns = phases + dot(f, across) - vec4f(0.0, across.x, across.y, across.x + across.y);
  let s = f * f * (3.0 - 2.0 * f);
  let weights = vec4f(1.0 - s.x, s.x, 1.0 - s.x, s.x) * vec4f(1.0 - s.y, 1.0 - s.y, s.y, s.y);
  return vec2f(dot(weights, detailWave(turns)), dot(weights, detailWave(turns - 0.25)));
}

// The height, and nearly its gradient.
fn detailAndSlopeAt(cell: vec2i, fraction: vec2f, gradient: vec2f, spacing: vec2f, strength: f32, octaves: i32) -> vec3f {
  let weight = detailWeight(length(gradient));
  if weight == 0.0 { return vec3f(); }
  let meanSpacing = (spacing.x + spacing.y) / 2.0;
  let stretch = spacing / meanSpacing;
  var square = cell >> vec2u(1u);
  var f = (vec2f(cell & vec2i(1)) + fraction) / 2.0;
  var flow = gradient;
  var amplitude = kDetailAmplitude;
  var waves = 1.0;
  var exposure = 1.0;
  var height = 0.0;
  var slope = vec2f();
  for (var octave = 0; octave < octaves; octave++) {
    square += vec2i(floor(f));
    f -= floor(f);
    let side = vec2f(-flow.y, flow.x) / sqrt(dot(flow, flow) + 0.02);
    let wave = detailStripes(square, f, side * stretch * waves, u32(octave));
    let size = sqrt(dot(wave, wave) + 0.1);
    let rib = 1.25 - 2.0 * sqrt(0.5 - 0.5 * wave.x / size);
    height += amplitude * exposure * rib;
    slope -= side * (amplitude * exposure * waves * f32(1u << u32(octave)) * kPi * wave.y / (size * (1.25 - rib)));
    exposure = mix(exposure, 1.0 + kDetailExposure * rib, 0.5);
    flow -= side * (kDetailBranching * weight * wave.y / size);
    amplitude *= kDetailFalloff;
    waves *= kDetailStripeFalloff;
    square *= 2;
    f = f * 2.0 + vec2f(0.375, 0.6875);
  }
  return vec3f(height * (weight * strength * meanSpacing), slope * (weight * strength));
}

fn detailAt(cell: vec2i, fraction: vec2f, gradient: vec2f, spacing: vec2f, strength: f32, octaves: i32) -> f32 {
  return detailAndSlopeAt(cell, fraction, gradient, spacing, strength, octaves).x;
}
