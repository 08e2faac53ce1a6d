// What features do at a place: the twins of world/edits/shape_effects.h. They exist only with the flag EDITS.
//
// A tile's features start with a quad of the cell that their metres count from, and the addresses of the first road and
// of their end. Areas come before that road. Each shape is a quad of flags and material, its count of points, its half
// width and its order. Two quads follow for each point: place, height and depth; and along and heading. An area has
// the count of its species in place of a half width, and after its points a quad for each, of species and rate.
#include "terrain/edits/sheets.wgsl"

struct Shapes {
  // The place in their metres.
  at: vec2f,
  firstArea: u32,
  firstRoad: u32,
  end: u32,
}

fn shapesOf(frame: EditFrame, edited: Edited) -> Shapes {
  if edited.entry.w == 0u { return Shapes(); }
  let header = editQuads[edited.entry.w];
  return Shapes((vec2f(edited.cell - bitcast<vec2i>(header.xy)) + edited.fraction) * frame.cellSize, edited.entry.w + 1u, header.z, header.w);
}

fn pointOfShape(shape: u32, index: u32) -> vec4f {
  return bitcast<vec4f>(editQuads[shape + 1u + 2u * index]);
}

fn afterPoints(shape: u32) -> u32 {
  return shape + 1u + 2u * editQuads[shape].y;
}

fn afterArea(area: u32) -> u32 {
  return afterPoints(area) + editQuads[area].z;
}

// Minus one for none.
fn materialOfShape(shape: u32) -> i32 {
  return i32(editQuads[shape].x >> 8u) - 1;
}

fn bankWidth(depth: f32) -> f32 {
  return 4.0 + 3.0 * depth;
}

// The share of the way along a segment, and the distance to it.
fn footOn(a: vec2f, b: vec2f, at: vec2f) -> vec2f {
  let along = b - a;
  let share = dot(at - a, along) / max(dot(along, along), 1e-12);
  return vec2f(share, length(at - a - along * saturate(share)));
}

fn bankMove(above: f32, outside: f32, width: f32) -> f32 {
  let room = 1.0 - outside * outside / (width * width);
  if room <= 0.0 { return 0.0; }
  let allowed = kBankGradient * outside * outside / ((outside + 0.3) * room);
  return clamp(above, -allowed, allowed) - above;
}

fn outsideArea(area: u32, at: vec2f) -> f32 {
  let count = editQuads[area].y;
  var nearest = 1e30;
  var inside = false;
  var a = pointOfShape(area, count - 1u).xy;
  for (var i = 0u; i < count; i++) {
    let b = pointOfShape(area, i).xy;
    nearest = min(nearest, footOn(a, b, at).y);
    inside = inside != ((a.y > at.y) != (b.y > at.y) && ((at.x - a.x) * (b.y - a.y) < (at.y - a.y) * (b.x - a.x)) == (b.y > a.y));
    a = b;
  }
  return select(nearest, -nearest, inside);
}

// The share of a footprint that an area covers.
fn areaCoverage(area: u32, at: vec2f, footprint: f32) -> f32 {
  return saturate(0.5 - outsideArea(area, at) / footprint);
}

fn sowingInArea(area: u32, species: u32) -> f32 {
  var rate = 0.0;
  for (var next = afterPoints(area); next < afterArea(area); next++) {
    if editQuads[next].x == species { rate = bitcast<f32>(editQuads[next].y); }
  }
  return rate;
}

fn heightWithAreas(shapes: Shapes, under: f32) -> f32 {
  var height = under;
  for (var area = shapes.firstArea; area < shapes.firstRoad; area = afterArea(area)) {
    if (editQuads[area].x & kShapeIsGraded) == 0u { continue; }
    let level = pointOfShape(area, 0u);
    height += bankMove(height - level.z, max(outsideArea(area, shapes.at), 0.0), bankWidth(level.w));
  }
  return height;
}

fn heightWithRoads(shapes: Shapes, height: f32, width: f32) -> f32 {
  var sums = vec2f();
  for (var road = shapes.firstRoad; road < shapes.end; road = afterPoints(road)) {
    let header = editQuads[road];
    if (header.x & kShapeIsGraded) == 0u { continue; }
    let halfWidth = bitcast<f32>(header.z);
    var a = pointOfShape(road, 0u);
    for (var i = 1u; i < header.y; i++) {
      let b = pointOfShape(road, i);
      let foot = footOn(a.xy, b.xy, shapes.at);
      let depth = mix(a.w, b.w, saturate(foot.x));
      let outside = max(foot.y - halfWidth - kShoulder, 0.0);
      let bank = bankWidth(depth);
      let weight = max(1.0 - outside / bank, 0.0) / (outside + 0.5);
      let fourth = (weight * weight) * (weight * weight);
      let shown = min(2.0 * (halfWidth + 1.0 + depth) / max(width, 1.0), 1.0);
      sums += fourth * fourth * vec2f(shown * bankMove(height - (a.z + (b.z - a.z) * foot.x), outside, bank), 1.0);
      a = b;
    }
  }
  return height + sums.x / max(sums.y, 1e-36);
}

struct RoadPoint {
  // Zero for none.
  road: u32,
  // The point at which the nearest segment ends.
  index: u32,
  outside: f32,
}

fn nearestRoad(shapes: Shapes) -> RoadPoint {
  var nearest = RoadPoint(0u, 0u, 1e30);
  var order = 0u;
  for (var road = shapes.firstRoad; road < shapes.end; road = afterPoints(road)) {
    let header = editQuads[road];
    var a = pointOfShape(road, 0u).xy;
    for (var i = 1u; i < header.y; i++) {
      let b = pointOfShape(road, i).xy;
      let outside = footOn(a, b, shapes.at).y - bitcast<f32>(header.z);
      if outside < nearest.outside || (outside < 0.0 && header.w != order) {
        nearest = RoadPoint(road, i, outside);
        order = header.w;
      }
      a = b;
    }
  }
  return nearest;
}

// The share of a footprint that a road covers, if it were `margin` wider on each side.
fn roadCoverage(nearest: RoadPoint, margin: f32, footprint: f32) -> f32 {
  if nearest.road == 0u { return 0.0; }
  let farSide = nearest.outside + 2.0 * bitcast<f32>(editQuads[nearest.road].z) + margin;
  return saturate(0.5 - (nearest.outside - margin) / footprint) - saturate(0.5 - farSide / footprint);
}

// The metres to the road's right and along it, and its heading.
fn placeOnRoad(nearest: RoadPoint, at: vec2f) -> vec4f {
  let first = nearest.road + 2u * nearest.index - 1u;
  let a = bitcast<vec4f>(editQuads[first]).xy;
  let b = bitcast<vec4f>(editQuads[first + 2u]).xy;
  let leaving = bitcast<vec4f>(editQuads[first + 1u]);
  let arriving = bitcast<vec4f>(editQuads[first + 3u]);
  let past = dot(at - a, leaving.yz);
  let share = past / max(past + dot(b - at, arriving.yz), 1e-3);
  let heading = mix(leaving.yz, arriving.yz, saturate(share));
  return vec4f(dot(at - mix(a, b, share), vec2f(-heading.y, heading.x)), mix(leaving.x, arriving.x, share), heading);
}
