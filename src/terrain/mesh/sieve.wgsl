#include "gpu/view.wgsl"
#include "terrain/mesh/skyline.wgsl"

// Lists the cells that may show, from far to near, as the indices of triangle strips. An invocation takes one strip: a row of a patch's cells.

// A bit for each cell: in the low half if it lies west of the eye's column, and otherwise in the high one.
var<storage, read_write> siftedStrips: array<u32>;
var<storage> keptStrips: array<u32>;
var<storage, read_write> tallying: array<atomic<u32>>;
// The indices of each batch of patches, and after kMostBatches of those, in each patch.
var<storage> tallies: array<u32>;
var<storage, read_write> keptIndices: array<u32>;
// The first argument of the draw.
var<storage, read_write> keptCount: u32;

// In pixels: more than a rasteriser moves a vertex. The coarsest, such as SwiftShader, round to sixteenths.
const kSnapping = 1.0 / 24.0;

struct Strip {
  // Its patch's place in the order of drawing.
  turn: u32,
  firstVertex: u32,
  // In cells from its north-west corner.
  eye: vec2f,
}

fn nearestCell(eye: f32) -> u32 {
  return u32(clamp(eye, 0.0, f32(kPatchCells - 1)));
}

// A run of cells has two for each of its sides, and one to end it. The low half's last bit is never set.
fn indicesOf(sides: u32) -> u32 {
  return 2u * countOneBits(sides) + 3u * countOneBits(sides & ~(sides << 1u));
}

// The row that is drawn at a turn: those on one side of the eye's, then those on the other, and that one last.
fn inwards(turn: u32, eye: f32) -> u32 {
  let last = nearestCell(eye);
  return select(u32(kPatchCells) - 1u - (turn - last), turn, turn < last);
}

fn stripOf(number: u32) -> Strip {
  let turn = number / u32(kPatchCells);
  let index = terrainMesh.patchCount - 1u - turn;
  let fromCorner = vec2f(terrainMesh.eyeCell - terrainPatches[index].corner) + terrainMesh.eyeFraction;
  let eye = fromCorner / f32(1u << terrainPatches[index].shift);
  let row = inwards(number % u32(kPatchCells), eye.y);
  return Strip(turn, index * kPatchVertices + row * kPatchRow, eye - vec2f(0.0, f32(row)));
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

@compute @workgroup_size(64)
fn siftStrips(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= terrainMesh.patchCount * u32(kPatchCells) { return; }
  let strip = stripOf(id.x);
  var northWest = siftedVertex(strip.firstVertex);
  var southWest = siftedVertex(strip.firstVertex + kPatchRow);
  var kept = 0u;
  for (var cell = 0u; cell < u32(kPatchCells); cell++) {
    let northEast = siftedVertex(strip.firstVertex + cell + 1u);
    let southEast = siftedVertex(strip.firstVertex + cell + 1u + kPatchRow);
    let shows = mayCoverPixels(northWest, southWest, southEast) || mayCoverPixels(northWest, southEast, northEast);
    let low = min(min(northWest.place, southWest.place), min(northEast.place, southEast.place));
    let high = max(max(northWest.place, southWest.place), max(northEast.place, southEast.place));
    if shows && !isUnderSkyline(low, high) { kept |= 1u << cell; }
    northWest = northEast;
    southWest = southEast;
  }
#if CAVES
  if (terrainPatches[strip.firstVertex / kPatchVertices].stitches & kPatchOpen) != 0u { kept = 0u; }
#endif
  // A gap of one cell would take more indices than the cell does.
  kept |= (kept << 1u) & (kept >> 1u);
  let west = kept & ((1u << nearestCell(strip.eye.x)) - 1u);
  let sides = west | ((kept ^ west) << 16u);
  siftedStrips[id.x] = sides;
  if kept == 0u { return; }
  atomicAdd(&tallying[strip.turn / kPatchesPerBatch], indicesOf(sides));
  atomicAdd(&tallying[kMostBatches + strip.turn], indicesOf(sides));
}

fn indicesBefore(number: u32, turn: u32) -> u32 {
  var count = 0u;
  for (var batch = 0u; batch < turn / kPatchesPerBatch; batch++) { count += tallies[batch]; }
  for (var other = turn - turn % kPatchesPerBatch; other < turn; other++) { count += tallies[kMostBatches + other]; }
  for (var other = turn * u32(kPatchCells); other < number; other++) { count += indicesOf(keptStrips[other]); }
  return count;
}

// Lists each run of cells, in the order of their bits. A side of a cell is two vertices, which `step` moves along the row.
fn listRuns(cells: u32, firstSide: vec2u, step: u32, start: u32) -> u32 {
  const kRestart = 0xffffffffu;
  var at = start;
  var side = firstSide;
  // The lowest bit is the cell before the side, and the next is the one after it.
  for (var left = cells << 1u; left != 0u; left >>= 1u) {
    if (left & 3u) != 0u {
      keptIndices[at] = side.x;
      keptIndices[at + 1u] = side.y;
      at += 2u;
    }
    if (left & 3u) == 1u {
      keptIndices[at] = kRestart;
      at++;
    }
    side += step;
  }
  return at;
}

@compute @workgroup_size(64)
fn listTriangles(@builtin(global_invocation_id) id: vec3u) {
  let strips = terrainMesh.patchCount * u32(kPatchCells);
  if id.x >= strips { return; }
  let sides = keptStrips[id.x];
  if sides == 0u && id.x + 1u < strips { return; }
  let strip = stripOf(id.x);
  let afterWest = listRuns(sides & 0xffffu, strip.firstVertex + vec2u(kPatchRow, 0u), 1u, indicesBefore(id.x, strip.turn));
  let end = listRuns(reverseBits(sides) & 0xffffu, strip.firstVertex + u32(kPatchCells) + vec2u(0u, kPatchRow), ~0u, afterWest);
  if id.x + 1u == strips { keptCount = end; }
}
