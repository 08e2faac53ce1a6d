// What lakes and rivers do at a place: the twins of world/edits/inland_water.h. They exist only with the flag EDITS.
//
// At the end of a tile's roads stands a quad with the addresses of the first river and of their end. The lakes follow it.
// Both are laid out as areas and roads are, with their order in place of a material, and the depth of their bed in its place.
#include "terrain/edits/features.wgsl"

// The addresses of the first lake, the first river and their end.
fn watersOf(shapes: Shapes) -> vec3u {
  if shapes.end == 0u { return vec3u(); }
  return vec3u(shapes.end + 1u, editQuads[shapes.end].xy);
}

fn fullness(halfWidth: f32, distance: f32) -> f32 {
  return max(1.0 - distance * distance / (halfWidth * halfWidth), 0.0);
}

struct InlandWater {
  level: f32,
  outside: f32,
  current: vec2f,
  // Zero for a lake. For a river: half its width, its own depth there, its drop per metre, and the metres to the
  // right of its middle.
  halfWidth: f32,
  depth: f32,
  fall: f32,
  across: f32,
}

// Its level is that of its line, which the ground may have fallen away from.
fn riverAt(river: u32, at: vec2f) -> InlandWater {
  let header = editQuads[river];
  var nearest = vec2f(0.0, 1e30);
  var end = 1u;
  var before = pointOfShape(river, 0u).xy;
  for (var i = 1u; i < header.y; i++) {
    let point = pointOfShape(river, i).xy;
    let foot = footOn(before, point, at);
    if foot.y < nearest.y {
      nearest = foot;
      end = i;
    }
    before = point;
  }
  let a = pointOfShape(river, end - 1u);
  let b = pointOfShape(river, end);
  let share = saturate(nearest.x);
  let halfWidth = bitcast<f32>(header.z);
  let full = fullness(halfWidth, nearest.y);
  let fall = max(a.z - b.z, 0.0) / max(distance(a.xy, b.xy), 0.01);
  let heading = mix(bitcast<vec4f>(editQuads[river + 2u * end]).yz, bitcast<vec4f>(editQuads[river + 2u * end + 2u]).yz, share);
  let speed = min(kSlowestCurrent + kCurrentByFall * sqrt(fall), kFastestCurrent) * (0.4 + 0.6 * full);
  return InlandWater(mix(a.z, b.z, share), nearest.y - halfWidth, heading * speed, halfWidth, bitcast<f32>(header.w) * full, fall,
                     nearest.y * sign(dot(at - a.xy, vec2f(-heading.y, heading.x))));
}

fn takesThePlace(own: InlandWater, found: InlandWater) -> bool {
  return select((own.outside < found.outside), (own.level > found.level + kSameLevel), own.outside < 0.0 && found.outside < 0.0);
}

fn inlandWaterIn(shapes: Shapes, ground: f32) -> InlandWater {
  let waters = watersOf(shapes);
  var found = InlandWater(-1e30, 1e30, vec2f(), 0.0, 0.0, 0.0, 0.0);
  for (var lake = waters.x; lake < waters.y; lake = afterPoints(lake)) {
    let own = InlandWater(pointOfShape(lake, 0u).z, outsideArea(lake, shapes.at), vec2f(), 0.0, 0.0, 0.0, 0.0);
    if takesThePlace(own, found) { found = own; }
  }
  for (var river = waters.y; river < waters.z; river = afterPoints(river)) {
    var own = riverAt(river, shapes.at);
    own.level = min(own.level, ground + own.depth);
    if takesThePlace(own, found) { found = own; }
  }
  return found;
}

// The share of a footprint that the water's outline holds, if it were `margin` wider.
fn inlandCoverage(water: InlandWater, margin: f32, footprint: f32) -> f32 {
  let farSide = select(1e30, water.outside + 2.0 * water.halfWidth + margin, water.halfWidth > 0.0);
  return saturate(0.5 - (water.outside - margin) / footprint) - saturate(0.5 - farSide / footprint);
}

fn heightWithWater(shapes: Shapes, under: f32, width: f32) -> f32 {
  let waters = watersOf(shapes);
  var height = under;
  for (var lake = waters.x; lake < waters.y; lake = afterPoints(lake)) {
    if (editQuads[lake].x & kShapeIsGraded) == 0u { continue; }
    let level = pointOfShape(lake, 0u);
    let bed = bitcast<f32>(editQuads[lake].w);
    let outside = outsideArea(lake, shapes.at);
    let shelf = min(-outside / bankWidth(bed), 1.0);
    height = select(height + min(bankMove(height - level.z, outside, bankWidth(level.w)), 0.0),
                    min(height, level.z - bed * shelf * (2.0 - shelf)), outside < 0.0);
  }
  var cut = 0.0;
  var sums = vec2f();
  for (var river = waters.y; river < waters.z; river = afterPoints(river)) {
    let header = editQuads[river];
    if (header.x & kShapeIsGraded) == 0u { continue; }
    let halfWidth = bitcast<f32>(header.z);
    var a = pointOfShape(river, 0u);
    for (var i = 1u; i < header.y; i++) {
      let b = pointOfShape(river, i);
      let foot = footOn(a.xy, b.xy, shapes.at);
      let here = mix(a.zw, b.zw, saturate(foot.x));
      let outside = max(foot.y - halfWidth, 0.0);
      let bank = bankWidth(here.y);
      let weight = max(1.0 - outside / bank, 0.0) * (halfWidth + 1.0) / (foot.y + 0.1 * halfWidth + 0.1);
      let fourth = (weight * weight) * (weight * weight);
      let moved = bankMove(height - here.x, outside, bank) - bitcast<f32>(header.w) * fullness(halfWidth, foot.y);
      sums += fourth * fourth * vec2f(min(moved, 0.0) * min(2.0 * (halfWidth + 1.0 + here.y) / max(width, 1.0), 1.0), 1.0);
      a = b;
    }
    if afterPoints(river) < waters.z && editQuads[afterPoints(river)].x == header.x { continue; }
    cut = min(cut, sums.x / max(sums.y, 1e-36));
    sums = vec2f();
  }
  return height + cut;
}
