// The canopy that rises from a ridge into the few pixels above it. The shading pass sees only the canopy over a
// pixel's own ground. Ridges are rare, so each invocation searches a stretch of one column for them.
#include "forest/canopy.wgsl"
#include "forest/occlusion.wgsl"

const kFringeRows = 3u;

// The trees on a ridge, and how many rows of pixels they rise above it.
struct Fringe {
  trees: Canopy,
  rows: f32,
}

fn fringeOf(position: vec3f) -> Fringe {
  let pixelWidth = length(position) / view.focal;
  let ground = groundAt(position.xz, pixelWidth);
  let cover = coverAt(position, ground, length(position));
  if cover.albedoAndArea.w <= 1e-5 { return Fringe(); }
  let trees = averageCanopy(position, ground, cover);
  let height = cover.finishDepthAndHeight.w / cover.albedoAndArea.w * length(position.xz) / length(position);
  return Fringe(trees, height * (0.7 + 0.3 * trees.coverage) / pixelWidth);
}

// The first row from `start` on that shows far ground much nearer than what lies above it, or `end`.
fn nextRidge(column: u32, start: u32, end: u32) -> u32 {
  var above = textureLoad(drawnDepth, vec2u(column, start - 1u), 0);
  var row = start;
  for (; row < end; row++) {
    let depth = textureLoad(drawnDepth, vec2u(column, row), 0);
    if depth > 1.25 * above && length(positionAt(vec2f(vec2u(column, row)) + 0.5, depth)) > 0.8 * canopyTable.nearestReach { break; }
    above = depth;
  }
  return row;
}

// An invocation writes only the rows of its own stretch, so it looks that many rows past them.
@compute @workgroup_size(8, 8)
fn addRidgeFringes(@builtin(global_invocation_id) id: vec3u) {
  let first = id.y * kRidgeRows;
  if id.x >= view.size.x || first >= view.size.y { return; }
  let end = min(first + kRidgeRows + kFringeRows, view.size.y);
  var row = nextRidge(id.x, first + 1u, end);
  if row >= end { return; }
  loop {
    let ridge = vec2u(id.x, row);
    let fringe = fringeOf(positionAt(vec2f(ridge) + 0.5, textureLoad(drawnDepth, ridge, 0)));
    for (var up = 0u; up < kFringeRows && row > first + up; up++) {
      let pixel = ridge - vec2u(0u, up + 1u);
      var trees = fringe.trees;
      trees.coverage *= saturate(fringe.rows - f32(up));
      let open = view.nearPlane > textureLoad(drawnDepth, pixel, 0) * dot(trees.position, view.forward);
      if trees.coverage > 0.0 && open && pixel.y < first + kRidgeRows { addToLayer(pixel, trees); }
    }
    row = nextRidge(id.x, row + 1u, end);
    if row >= end { break; }
  }
}
