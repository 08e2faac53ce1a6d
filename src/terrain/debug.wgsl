#include "terrain/mesh/patch.wgsl"

fn terrainLevelColor(level: f32) -> vec3f {
  let wave = 0.5 + 0.5 * cos(level * 2.4 + vec3f(0.0, 2.1, 4.2));
  return 0.04 + 0.6 * wave * wave;
}

// While a debug view is on, the patches are sorted by shift, row and column.
fn terrainPatchPrecedes(square: TerrainPatch, shift: u32, corner: vec2i) -> bool {
  if square.shift != shift { return square.shift < shift; }
  return square.corner.y < corner.y || (square.corner.y == corner.y && square.corner.x < corner.x);
}

fn terrainPatchOver(cell: vec2i) -> TerrainPatch {
  for (var shift = 0u; shift <= terrainMesh.topShift; shift++) {
    let corner = cell & vec2i(-(kPatchCells << shift));
    var low = 0u;
    var high = terrainMesh.patchCount;
    while low < high {
      let middle = (low + high) / 2u;
      if terrainPatchPrecedes(terrainPatches[middle], shift, corner) { low = middle + 1u; } else { high = middle; }
    }
    let found = terrainPatches[low];
    if low < terrainMesh.patchCount && found.shift == shift && all(found.corner == corner) { return found; }
  }
  return TerrainPatch();
}

// One on the lines of a unit grid, fading to zero `width` from them.
fn terrainGridLines(at: vec3f, width: f32) -> f32 {
  let apart = abs(fract(at + 0.5) - 0.5);
  return saturate(1.0 - min(apart.x, min(apart.y, apart.z)) / width);
}

// When the flag TERRAIN_DEBUG is set, the colour that the debug view gives a drawn position.
fn terrainDebugColor(albedo: vec3f, position: vec3f, footprint: f32) -> vec3f {
  let fromEye = position.xz / terrainMesh.cellSize + terrainMesh.eyeFraction;
  let square = terrainPatchOver(terrainMesh.eyeCell + vec2i(floor(fromEye)));
  let size = f32(1u << square.shift);
  let at = (vec2f(terrainMesh.eyeCell - square.corner) + fromEye) / size;
  let pixel = footprint / (terrainMesh.cellSize.x * size);
  let level = f32(square.shift);
  let outline = 1.0 - 0.8 * terrainGridLines(at.xyy / f32(kPatchCells), 1.5 * pixel / f32(kPatchCells));
#if TERRAIN_DEBUG_MORPH
  let morph = saturate(terrainLod(square, at, position.xz) - level);
  return mix(vec3f(0.04, 0.15, 0.6), vec3f(0.8, 0.25, 0.02), morph) * outline;
#elif TERRAIN_DEBUG_WIREFRAME
  return mix(albedo, terrainLevelColor(level) * 0.15, terrainGridLines(vec3f(at, at.x - at.y), 1.2 * pixel));
#elif TERRAIN_DEBUG_RESIDENCY
  return mix(vec3f(0.7, 0.04, 0.02), vec3f(0.08, 0.5, 0.1), square.residency) * outline;
#else
  return terrainLevelColor(level) * outline;
#endif
}
