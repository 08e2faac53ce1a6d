// The twins of core/hash.h.

fn hash(value: u32) -> u32 {
  var n = (value ^ (value >> 16u)) * 0x7feb352du;
  n = (n ^ (n >> 15u)) * 0x846ca68bu;
  return n ^ (n >> 16u);
}

fn hashCell(cell: vec2i, seed: u32) -> u32 {
  return hash(bitcast<u32>(cell.x) * 0x9e3779b1u + bitcast<u32>(cell.y) * 0x85ebca77u + seed);
}

fn unitFromHash(bits: u32) -> f32 {
  return f32(bits >> 8u) / 16777216.0;
}

fn valueNoise(p: vec2f, seed: u32) -> f32 {
  let corner = floor(p);
  let f = p - corner;
  let w = f * f * (3.0 - 2.0 * f);
  let cell = vec2i(corner);
  let north = mix(unitFromHash(hashCell(cell, seed)), unitFromHash(hashCell(cell + vec2i(1, 0), seed)), w.x);
  let south = mix(unitFromHash(hashCell(cell + vec2i(0, 1), seed)), unitFromHash(hashCell(cell + 1, seed)), w.x);
  return mix(north, south, w.y);
}
