// Adds the canopy to the layer of trees: over each pixel's own ground, and where it rises from a ridge into the pixels
// above. Each invocation searches a short stretch of one column for ground that is far enough.
#include "forest/canopy.wgsl"
#include "forest/occlusion.wgsl"

// The crowns' optical depths, which they have left at zero.
var<storage, read_write> pixelWoodsOut: array<u32>;

const kFringeRows = 3u;

fn depthAt(column: u32, row: u32) -> f32 {
  return textureLoad(drawnDepth, vec2u(column, row), 0);
}

fn isRidge(column: u32, row: u32, depth: f32) -> bool {
  return depth > 1.25 * depthAt(column, max(row, 1u) - 1u);
}

// The first row from `start` on that has work, or `end`. Rows from `ownEnd` on matter only as ridges.
fn nextFarGround(column: u32, start: u32, ownEnd: u32, end: u32) -> u32 {
  let farDepth = view.nearPlane * length(pixelRay(vec2f(vec2u(column, start)))) / max(0.75 * canopyTable.nearestReach, 1e-3);
  var row = start;
  for (; row < end; row++) {
    let depth = depthAt(column, row);
    if depth > 0.0 && depth < farDepth {
      let open = row < ownEnd && layerCoverage(textureLoad(treeLayerOut, vec2u(column, row), 0).x) < 1.0;
      if open || isRidge(column, row, depth) { break; }
    }
  }
  return row;
}

// An invocation writes only the rows from `first` to `ownEnd`.
fn addTrees(pixel: vec2u, first: u32, ownEnd: u32, trees: Canopy, rowsAbove: f32) {
  let highest = min(min(u32(ceil(rowsAbove)), kFringeRows), pixel.y - first);
  let along = dot(trees.position, view.forward);
  var up = 0u;
  loop {
    let row = pixel.y - up;
    if row < ownEnd && (up == 0u || view.nearPlane > depthAt(pixel.x, row) * along) {
      let coverage = trees.coverage * saturate(rowsAbove + 1.0 - f32(up));
      addToLayer(vec2u(pixel.x, row), Canopy(trees.surface, trees.position, max(coverage, 1e-6)));
    }
    up++;
    if up > highest { break; }
  }
}

fn addCanopyOver(pixel: vec2u, first: u32, ownEnd: u32) {
  let depth = depthAt(pixel.x, pixel.y);
  let position = positionAt(vec2f(pixel) + 0.5, depth);
  let pixelWidth = length(position) / view.focal;
  let ground = GroundPoint(altitudeOf(position), groundNormal(position.xz, pixelWidth));
  let cover = coverAt(position, ground, pixelWidth);
  if cover.albedoAndArea.w > 1e-5 {
    let trees = averageCanopy(position, ground, cover);
    let height = cover.finishDepthAndHeight.w / cover.albedoAndArea.w * length(position.xz) / length(position);
    let rowsAbove = height * (0.7 + 0.3 * trees.coverage) / pixelWidth;
    addTrees(pixel, first, ownEnd, trees, select(0.0, rowsAbove, isRidge(pixel.x, pixel.y, depth)));
  }
#if SHADOWS
  if pixel.y < ownEnd { pixelWoodsOut[pixel.y * view.size.x + pixel.x] = packWoods(woodsOf(cover, ground)); }
#endif
}

@compute @workgroup_size(8, 8)
fn addCanopy(@builtin(global_invocation_id) id: vec3u) {
  let first = id.y * kSearchedRows;
  if id.x >= view.size.x { return; }
  let ownEnd = min(first + kSearchedRows, view.size.y);
  let end = min(ownEnd + kFringeRows, view.size.y);
  var row = nextFarGround(id.x, first, ownEnd, end);
  if row >= end || first >= ownEnd { return; }
  loop {
    addCanopyOver(vec2u(id.x, row), first, ownEnd);
    row = nextFarGround(id.x, row + 1u, ownEnd, end);
    if row >= end { break; }
  }
}

// For a frame with no cards, which otherwise write every pixel.
@compute @workgroup_size(8, 8)
fn clearLayer(@builtin(global_invocation_id) id: vec3u) {
  if all(id.xy < view.size) { storeLayer(id.xy, Surface(), 0.0, 0.0); }
}
