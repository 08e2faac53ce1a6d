#include "terrain/ground.wgsl"
#include "terrain/openings.wgsl"

// Vertices are placed once each by a compute pass, which leaves the vertex stage a single read.

var<storage, read_write> placedVertices: array<vec4f>;
var<storage> terrainVertices: array<vec4f>;
var<storage> openPatches: array<u32>;

// Moves every other vertex of an edge that meets a coarser patch onto a neighbour. The directions keep the
// triangles inside the coarser ones, whose diagonals run south-east.
fn stitched(at: vec2i, stitches: u32) -> vec2i {
  let low = (at.yx == vec2i(0)) & ((vec2u(stitches) & vec2u(kStitchNorth, kStitchWest)) != vec2u(0u));
  let high = (at.yx == vec2i(kPatchCells)) & ((vec2u(stitches) & vec2u(kStitchSouth, kStitchEast)) != vec2u(0u));
  return select(at, (at + vec2i(high)) & vec2i(-2), low | high);
}

// The height above the eye of one level's triangles, with their share of the Earth's curvature.
fn meshHeight(cell: vec2i, shift: u32) -> f32 {
  let window = groundStacks.levels[shift];
  let corner = cell >> vec2u(shift);
  let size = f32(1u << shift);
  let f = vec2f(cell - (corner << vec2u(shift))) / size;
  let first = groundHeights[stackIndex(window, corner)];
  if all(f == vec2f()) { return first - view.eye.y; }
  let middle = groundHeights[stackIndex(window, corner + select(vec2i(0, 1), vec2i(1, 0), f.x > f.y))];
  let last = groundHeights[stackIndex(window, corner + 1)];
  let side = terrainMesh.cellSize * size;
  let chordSag = view.curvature * dot(f * (1.0 - f), side * side);
  return (first - view.eye.y) + (middle - first) * max(f.x, f.y) + (last - middle) * min(f.x, f.y) - chordSag;
}

@compute @workgroup_size(64)
fn placeVertices(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let number = id.y * groups.x * 64u + id.x;
  if number >= terrainMesh.patchCount * kPatchVertices { return; }
  let square = terrainPatches[number / kPatchVertices];
  let index = i32(number % kPatchVertices);
  let at = stitched(vec2i(index % (kPatchCells + 1), index / (kPatchCells + 1)), square.stitches);
  let cell = min(square.corner + (at << vec2u(square.shift)), terrainMesh.lastCell);
  let offset = (vec2f(cell - terrainMesh.eyeCell) - terrainMesh.eyeFraction) * terrainMesh.cellSize;

  let lod = terrainLod(square, vec2f(at), offset);
  var height = meshHeight(cell, u32(lod));
  if fract(lod) > 0.0 { height += (meshHeight(cell, u32(lod) + 1u) - height) * fract(lod); }
  height -= terrainMesh.eyeRemainder + curvatureDrop(offset);
  placedVertices[number] = view.clipFromWorld * vec4f(offset.x, height, offset.y, 1.0);
}

@vertex
fn keptVertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return terrainVertices[index];
}

@vertex
fn openVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
  const kRow = u32(kPatchCells) + 1u;
  let cell = index / 6u;
  let northEast = index / 3u % 2u;
  let along = select(kRow + northEast, kRow * (1u - northEast) + 1u, index % 3u == 2u);
  return terrainVertices[openPatches[instance] * kPatchVertices + cell + cell / u32(kPatchCells) + select(along, 0u, index % 3u == 0u)];
}

// The ground reaches half a pixel into an opening, so that it overlaps the mesh there however the two are rounded.
@fragment
fn cutOpenings(@builtin(position) at: vec4f) {
  let position = positionAt(at.xy, at.z);
  let overlap = 0.5 * length(position) / view.focal;
  if isGroundCut(position.xz) && isGroundCut(position.xz - overlap) && isGroundCut(position.xz + overlap) { discard; }
}
