// The layers that edits lay over the rules: the twin of world::EditReader::paintAt. It exists only with the flag EDITS.
#include "material/tiling.wgsl"
#include "terrain/ground.wgsl"

// Keeps the three heaviest layers, in no order.
fn addPaint(painted: GroundChoice, layer: u32, share: f32) -> GroundChoice {
  let same = painted.ids == vec3u(layer);
  if any(same) { return GroundChoice(painted.ids, painted.weights + select(vec3f(0.0), vec3f(share), same)); }
  let least = min(painted.weights.x, min(painted.weights.y, painted.weights.z));
  let isLeast = painted.weights == vec3f(least);
  let replaced = vec3<bool>(isLeast.x, isLeast.y && !isLeast.x, !any(isLeast.xy)) & vec3<bool>(share > least);
  return GroundChoice(select(painted.ids, vec3u(layer), replaced), select(painted.weights, vec3f(share), replaced));
}

// The weights are shares of the ground, and the rules have the rest. Roads are left out.
fn paintAt(edited: Edited, footprint: f32) -> GroundChoice {
  var painted = GroundChoice(vec3u(0u, 1u, 2u), vec3f());
  var levels = edited.entry.z;
  while levels != 0u {
    let point = nextSheet(edited, &levels);
    var next = point.planes.z;
    while next != 0u {
      let plane = editQuads[next];
      let value = linearAt(plane, point);
      if plane.x == kCovering { painted.weights *= 1.0 - value; } else { painted = addPaint(painted, plane.x - kFirstPaint, value); }
      next = select(next + 1u, 0u, plane.w != 0u);
    }
  }
  let shapes = shapesOf(groundStacks.edits, edited);
  for (var area = shapes.firstArea; area < shapes.paintedEnd; area = afterArea(area)) {
    if materialOfShape(area) < 0 { continue; }
    let share = areaCoverage(area, shapes, max(footprint, 1.0));
    if share == 0.0 { continue; }
    painted = addPaint(GroundChoice(painted.ids, painted.weights * (1.0 - share)), u32(materialOfShape(area)), share);
  }
  return painted;
}
