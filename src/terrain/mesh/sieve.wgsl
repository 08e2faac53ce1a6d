#include "gpu/view.wgsl"
#include "terrain/mesh/skyline.wgsl"

// Lists the triangles that may show, from far to near. An invocation takes one strip: a row of a patch's cells.

// Two bits for each cell: its south-west triangle, and the other.
var<storage, read_write> siftedStrips: array<u32>;
var<storage> keptStrips: array<u32>;
var<storage, read_write> tallying: array<atomic<u32>>;
// The triangles kept in each batch of patches, and after kMostBatches of those, in each patch.
var<storage> tallies: array<u32>;
// See vertices.wgsl.
var<storage, read_write> keptTriangles: array<u32>;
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

// The row or column that is drawn at a turn: those on one side of the eye's, then those on the other, and that one last.
fn inwards(turn: u32, eye: f32) -> u32 {
  let last = u32(clamp(eye, 0.0, f32(kPatchCells - 1)));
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
    let both = u32(mayCoverPixels(northWest, southWest, southEast)) +
               2u * u32(mayCoverPixels(northWest, southEast, northEast));
    let low = min(min(northWest.place, southWest.place), min(northEast.place, southEast.place));
    let high = max(max(northWest.place, southWest.place), max(northEast.place, southEast.place));
    if both != 0u && !isUnderSkyline(low, high) { kept |= both << (2u * cell); }
    northWest = northEast;
    southWest = southEast;
  }
  #if CAVES
  if (terrainPatches[strip.firstVertex / kPatchVertices].stitches & kPatchOpen) != 0u { kept = 0u; }
#endif
  siftedStrips[id.x] = kept;
  if kept == 0u { return; }
  atomicAdd(&tallying[strip.turn / kPatchesPerBatch], countOneBits(kept));
  atomicAdd(&tallying[kMostBatches + strip.turn], countOneBits(kept));
}

fn trianglesBefore(number: u32, turn: u32) -> u32 {
  var count = 0u;
  for (var batch = 0u; batch < turn / kPatchesPerBatch; batch++) { count += tallies[batch]; }
  for (var other = turn - turn % kPatchesPerBatch; other < turn; other++) { count += tallies[kMostBatches + other]; }
  for (var other = turn * u32(kPatchCells); other < number; other++) { count += countOneBits(keptStrips[other]); }
  return count;
}

@compute @workgroup_size(64)
fn listTriangles(@builtin(global_invocation_id) id: vec3u) {
  let strips = terrainMesh.patchCount * u32(kPatchCells);
  if id.x >= strips { return; }
  let kept = keptStrips[id.x];
  if kept == 0u && id.x + 1u < strips { return; }
  let strip = stripOf(id.x);
  var at = trianglesBefore(id.x, strip.turn);
  for (var turn = 0u; turn < 2u * u32(kPatchCells); turn++) {
    let cell = inwards(turn / 2u, strip.eye.x);
    let northEast = (turn & 1u) ^ u32(strip.eye.x - f32(cell) < strip.eye.y);
    if ((kept >> (2u * cell + northEast)) & 1u) == 0u { continue; }
    keptTriangles[at] = 2u * (strip.firstVertex + cell) + northEast;
    at++;
  }
  if id.x + 1u == strips { keptCount = 3u * at; }
}
