// The twins of world/catmull_rom.h, which explains them.

const kSharpestRoundBend = 0.75;

fn catmullRomWeights(t: f32) -> vec4f {
  return ((vec4f(-0.5, 1.5, -1.5, 0.5) * t + vec4f(1.0, -2.5, 2.0, -0.5)) * t + vec4f(-0.5, 0.0, 0.5, 0.0)) * t +
         vec4f(0.0, 1.0, 0.0, 0.0);
}

fn stepCorrection(a: vec4f, b: vec4f, c: vec4f, d: vec4f, t: f32, spacing: f32) -> vec4f {
  let rise = c - b;
  let atB = 0.5 * (c - a);
  let atC = 0.5 * (d - b);
  let bendB = rise - (b - a);
  let bendC = d - c - rise;
  let bend = max(min(bendB, bendC), -max(bendB, bendC));
  let slack = max(min(bend, kSharpestRoundBend * spacing - bend), vec4f(0.0));
  let low = min(3.0 * rise, vec4f(0.0)) - slack;
  let high = max(3.0 * rise, vec4f(0.0)) + slack;
  return t * (1.0 - t) * ((1.0 - t) * (clamp(atB, low, high) - atB) - t * (clamp(atC, low, high) - atC));
}

fn patchCorrection(rows: mat4x4f, columns: vec4f, across: vec4f, fraction: vec2f, spacing: vec2f) -> f32 {
  let down = stepCorrection(rows[0], rows[1], rows[2], rows[3], fraction.y, spacing.y);
  let held = columns + down;
  let bends = mix(abs(rows[0] - 2.0 * rows[1] + rows[2]), abs(rows[1] - 2.0 * rows[2] + rows[3]), fraction.y);
  let sharpest = max(max(bends.x, bends.y), max(bends.z, bends.w));
  let roundness = saturate(2.0 - sharpest / (kSharpestRoundBend * spacing.y));
  return dot(down, across) +
         stepCorrection(held.xxxx, held.yyyy, held.zzzz, held.wwww, fraction.x, roundness * spacing.x).x;
}

fn coastShare(rows: mat4x4f, base: f32, down: vec4f, across: vec4f) -> f32 {
  let zero = vec4f(-base);
  let sea = mat4x4f(step(rows[0], zero), step(rows[1], zero), step(rows[2], zero), step(rows[3], zero)) * down;
  return smoothstep(0.0, 0.6, dot(sea, across));
}
