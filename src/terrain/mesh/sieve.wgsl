#include "gpu/view.wgsl"
#include "terrain/mesh/patch.wgsl"
#include "terrain/mesh/sieve.layout.wgsl"

// Lists the triangles that may show. Ground has no overhangs, so a line of sight that passes under any edge of the
// mesh has met the mesh before. The skyline holds, by direction and distance, the elevation under which that is so.

var<uniform> sieve: Sieve;
var<storage> terrainVertices: array<vec4f>;
var<storage, read_write> raisedSkyline: array<atomic<u32>>;
var<storage, read_write> skyline: array<u32>;
var<storage, read_write> keptIndices: array<u32>;
// The first argument of the draw.
var<storage, read_write> keptCount: atomic<u32>;

const kPatchRow = u32(kPatchCells) + 1u;
const kRowsPerDoubling = 8.0;
// In metres. Ground that is nearer than this hides nothing and is never hidden.
const kSkylineStart = 4.0;
// In pixels: more than a rasteriser moves a vertex by rounding it.
const kSnapping = 1.0 / 64.0;
// One invocation sifts this many cells of a row. Narrow bands find the last row's vertices still in the cache.
const kBandCells = 4u;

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
  if id.x >= terrainMesh.patchCount * u32(kPatchCells) { return; }
  let corner = id.x / u32(kPatchCells) * kPatchVertices;
  let origin = skylinePlace(terrainVertices[corner]).x;
  let widths = vec2f(skylinePlace(terrainVertices[corner + kPatchRow - 1u]).x,
                     skylinePlace(terrainVertices[corner + kPatchVertices - kPatchRow]).x) - origin;
  let byRows = abs(widths.x) > abs(widths.y);
  let strides = select(vec2i(i32(kPatchRow), 1), vec2i(1, i32(kPatchRow)), byRows);
  let backwards = select(widths.y, widths.x, byRows) < 0.0;
  let stride = select(strides.x, -strides.x, backwards);
  let first = i32(corner) + i32(id.x) % kPatchCells * strides.y + select(0, kPatchCells * strides.x, backwards);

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
      for (; column < end; column += 1.0) { atomicMax(&raisedSkyline[row + u32(column)], skylineCode(lowest - 1.0)); }
      lowest = min(before.y, place.y);
      farthest = max(before.z, place.z);
    }
    before = place;
  }
}

// What hides ground at one distance also hides it further on.
@compute @workgroup_size(64)
fn extendSkyline(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= sieve.columns { return; }
  var highest = 0u;
  for (var at = id.x; at < kSkylineRows * sieve.columns; at += sieve.columns) {
    highest = max(highest, skyline[at]);
    skyline[at] = highest;
  }
}

fn isUnderSkyline(low: vec3f, high: vec3f) -> bool {
  // Wider cells are few, and slow to test.
  if low.z < 0.0 || low.x < 0.0 || high.x >= min(f32(sieve.columns), low.x + 64.0) { return false; }
  let row = min(u32(low.z), kSkylineRows - 1u) * sieve.columns;
  let top = skylineCode(high.y);
  var column = u32(low.x);
  while column <= u32(high.x) && top < skyline[row + column] { column++; }
  return column > u32(high.x);
}

struct SiftedVertex {
  pixel: vec2f,
  // Behind the near plane, `pixel` means nothing.
  clipped: bool,
  place: vec3f,
}

fn siftedVertex(index: u32) -> SiftedVertex {
  let clip = terrainVertices[index];
  let pixel = (0.5 * clip.xy / max(clip.w, view.nearPlane) + 0.5) * vec2f(view.size);
  return SiftedVertex(pixel, clip.w <= view.nearPlane, skylinePlace(clip));
}

// False if the triangle surely covers no pixel's centre, or faces away.
fn mayCoverPixels(a: SiftedVertex, b: SiftedVertex, c: SiftedVertex) -> bool {
  let low = min(a.pixel, min(b.pixel, c.pixel)) - kSnapping;
  let high = max(a.pixel, max(b.pixel, c.pixel)) + kSnapping;
  let spansCentres = all(max(round(low), vec2f(0.0)) < min(round(high), vec2f(view.size)));
  let first = b.pixel - a.pixel;
  let second = c.pixel - a.pixel;
  let doubt = 2.0 * kSnapping * (high.x - low.x + high.y - low.y);
  let facesAway = sieve.columns > 0u && first.x * second.y - first.y * second.x < -doubt;
  return a.clipped || b.clipped || c.clipped || (spansCentres && !facesAway);
}

// Two bits for each cell from the one whose north-west vertex is `first`: its south-west triangle, and the other.
fn siftCells(first: u32) -> u32 {
  var northWest = siftedVertex(first);
  var southWest = siftedVertex(first + kPatchRow);
  var kept = 0u;
  for (var cell = 0u; cell < kBandCells; cell++) {
    let northEast = siftedVertex(first + cell + 1u);
    let southEast = siftedVertex(first + cell + 1u + kPatchRow);
    let both = u32(mayCoverPixels(northWest, southWest, southEast)) +
               2u * u32(mayCoverPixels(northWest, southEast, northEast));
    let low = min(min(northWest.place, southWest.place), min(northEast.place, southEast.place));
    let high = max(max(northWest.place, southWest.place), max(northEast.place, southEast.place));
    if both != 0u && !isUnderSkyline(low, high) { kept |= both << (2u * cell); }
    northWest = northEast;
    southWest = southEast;
  }
  return kept;
}

// One workgroup to a patch.
@compute @workgroup_size(64)
fn siftTriangles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let first = group.x * kPatchVertices + local % u32(kPatchCells) * kPatchRow + local / u32(kPatchCells) * kBandCells;
  var kept = siftCells(first);
  if kept == 0u { return; }
  for (var at = atomicAdd(&keptCount, 3u * countOneBits(kept)); kept != 0u; at += 3u) {
    let triangle = firstTrailingBit(kept);
    let corner = first + triangle / 2u;
    keptIndices[at] = corner;
    keptIndices[at + 1u] = corner + kPatchRow + (triangle & 1u);
    keptIndices[at + 2u] = corner + select(kPatchRow + 1u, 1u, (triangle & 1u) != 0u);
    kept &= kept - 1u;
  }
}
