#include "terrain/mesh/patch.wgsl"
#include "terrain/mesh/sieve.layout.wgsl"

// A line of sight that passes under an edge of the mesh, where that is not hollow, has met the ground before. The
// skyline holds, by direction and distance, the elevation under which that is so.

var<uniform> sieve: Sieve;
var<storage> terrainVertices: array<vec4f>;
var<storage, read_write> raisedSkyline: array<atomic<u32>>;
var<storage, read_write> takenSkyline: array<u32>;
var<storage, read_write> extendedSkyline: array<u32>;
var<storage> skyline: array<u32>;

const kPatchRow = u32(kPatchCells) + 1u;
const kRowsPerDoubling = 8.0;
// In metres. Ground that is nearer than this hides nothing and is never hidden.
const kSkylineStart = 4.0;
// A quarter of a pixel, for the rounding of vertices.
const kSkylineMargin = 4.0;

// The skyline's column, elevation and row, as real numbers. The row is negative too near the eye, or behind it.
fn skylinePlace(clip: vec4f) -> vec3f {
  let upright = (sieve.uprightFromClip * clip).xyz;
  let ahead = max(upright.z, 0.5 * kSkylineStart);
  return vec3f(upright.xy / ahead, kRowsPerDoubling * log2(ahead / kSkylineStart));
}

// Keeps the order, and gives zero for the lowest.
fn skylineCode(elevation: f32) -> u32 {
  return u32(clamp(elevation + 0x1p22f, 0.0, 0x1p23f));
}

// Walks one line of a patch's edges from left to right, and enters each column that it has wholly crossed.
@compute @workgroup_size(64)
fn raiseSkyline(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= terrainMesh.patchCount * kSkylineLines || sieve.columns == 0u { return; }
#if CAVES
  if (terrainPatches[id.x / kSkylineLines].stitches & kPatchHollow) != 0u { return; }
#endif
  let corner = id.x / kSkylineLines * kPatchVertices;
  let origin = skylinePlace(terrainVertices[corner]).x;
  let widths = vec2f(skylinePlace(terrainVertices[corner + kPatchRow - 1u]).x,
                     skylinePlace(terrainVertices[corner + kPatchVertices - kPatchRow]).x) - origin;
  let byRows = abs(widths.x) > abs(widths.y);
  let strides = select(vec2i(i32(kPatchRow), 1), vec2i(1, i32(kPatchRow)), byRows);
  let backwards = select(widths.y, widths.x, byRows) < 0.0;
  let stride = select(strides.x, -strides.x, backwards);
  let first = i32(corner) + i32(id.x % kSkylineLines) * (kPatchCells / i32(kSkylineLines)) * strides.y + select(0, kPatchCells * strides.x, backwards);

  var before = skylinePlace(terrainVertices[first]);
  var column = max(ceil(before.x), 0.0);
  var lowest = before.y;
  var farthest = before.z;
  for (var i = 1; i <= kPatchCells; i++) {
    let place = skylinePlace(terrainVertices[first + i * stride]);
    if min(before.z, place.z) < 0.0 { break; }
    lowest = min(lowest, place.y);
    farthest = max(farthest, place.z);
    let end = min(floor(place.x), f32(sieve.columns));
    if end > column && farthest < f32(kSkylineRows - 1u) {
      let row = (u32(farthest) + 1u) * sieve.columns;
      let code = skylineCode(lowest - kSkylineMargin);
      for (; column < end; column += 1.0) { atomicMax(&raisedSkyline[row + u32(column)], code); }
      lowest = min(before.y, place.y);
      farthest = max(before.z, place.z);
    }
    before = place;
  }
}

fn takeRows(first: u32) -> vec4u {
  let at = first + vec4u(0u, 1u, 2u, 3u) * sieve.columns;
  return vec4u(takenSkyline[at.x], takenSkyline[at.y], takenSkyline[at.z], takenSkyline[at.w]);
}

// What hides ground at one distance also hides it further on. It leaves the raised skyline clear for the next frame.
@compute @workgroup_size(64)
fn extendSkyline(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= sieve.columns { return; }
  var highest = 0u;
  for (var at = id.x; at < kSkylineRows * sieve.columns; ) {
    // Reads that come together take no longer than one.
    let rows = array(takeRows(at), takeRows(at + 4u * sieve.columns));
    for (var row = 0u; row < 8u; row++) {
      highest = max(highest, rows[row / 4u][row % 4u]);
      extendedSkyline[at] = highest;
      takenSkyline[at] = 0u;
      at += sieve.columns;
    }
  }
}

fn isUnderSkyline(low: vec3f, high: vec3f) -> bool {
  // Wider cells are few, and slow to test.
  if low.z < 0.0 || low.x < 0.0 || high.x >= min(f32(sieve.columns), low.x + 16.0) { return false; }
  let row = min(u32(low.z), kSkylineRows - 1u) * sieve.columns;
  let top = skylineCode(high.y);
  var lowest = skyline[row + u32(high.x)];
  if top < lowest {
    for (var column = u32(low.x); column < u32(high.x); column++) { lowest = min(lowest, skyline[row + column]); }
  }
  return top < lowest;
}
