#include "terrain/mesh/patch.layout.wgsl"

var<uniform> terrainMesh: TerrainMesh;
var<storage> terrainPatches: array<TerrainPatch>;

// The level whose mesh a point lies on; a fraction morphs it towards the next. `at` is in the patch's own cells.
// Patches that share a point get the same number to the last bit, whatever their levels, so the mesh has no cracks.
fn terrainLod(square: TerrainPatch, at: vec2f, offset: vec2f) -> f32 {
#if TERRAIN_CLIPMAP
  let cells = abs(offset) / terrainMesh.cellSize;
  let reaches = max(max(cells.x, cells.y) / terrainMesh.ringReach, 1e-3);
  let ring = ceil(log2(reaches));
  let morphed = ring + smoothstep(0.8, 1.0, reaches * exp2(-ring));
  let lod = clamp(morphed, terrainMesh.finestRing, terrainMesh.outermostRing);
#else
  let t = at / f32(kPatchCells);
  let edges = square.lods.xz + (square.lods.yw - square.lods.xz) * t.x;
  let lod = edges.x + (edges.y - edges.x) * t.y;
#endif
#if TERRAIN_GEOMORPH
  return lod;
#else
  return floor(lod);
#endif
}
