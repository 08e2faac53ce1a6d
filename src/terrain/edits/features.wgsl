// What features do at a place: the twins of world/edits/shape_effects.h. They exist only with the flag EDITS.
//
// A tile's features start with a quad of the cell that their metres count from, and the addresses at which their areas
// end, and the last of those that has a material. The grids of edits.layout.wgsl follow, and then the shapes, areas
// first. Each is a quad of flags and material, its count of points, and the depth of its bed. Two quads follow for each
// point: place, height and depth; and along and heading. An area has the count of its species in place of a depth, and
// after its points a quad for each, of species and rate. Its last quad has two bits for each square of the grid: in xy
// whether the area comes near it, and in zw whether it covers it all.
#include "terrain/edits/sheets.wgsl"

struct Shapes {
  // The place in their metres.
  at: vec2f,
  firstArea: u32,
  areasEnd: u32,
  paintedEnd: u32,
  // Of the grid.
  square: u32,
  // What the grid lists for the place: where its roads, lakes and rivers begin, and where those end.
  near: vec4u,
}

fn shapesInGrid(frame: EditFrame, edited: Edited, grid: u32) -> Shapes {
  if edited.entry.w == 0u { return Shapes(); }
  let address = edited.entry.w >> kShapeShiftBits;
  let header = editQuads[address];
  let square = (vec2u(edited.cell) >> vec2u(edited.entry.w & ((1u << kShapeShiftBits) - 1u))) & vec2u(kShapeGridSide - 1u);
  let index = square.y * kShapeGridSide + square.x;
  return Shapes((vec2f(edited.cell - bitcast<vec2i>(header.xy)) + edited.fraction) * frame.cellSize,
                address + 1u + 2u * kShapeGridSide * kShapeGridSide, header.z, header.w, index,
                editQuads[address + 1u + grid * kShapeGridSide * kShapeGridSide + index]);
}

// For finding the nearest road or water.
fn shapesOf(frame: EditFrame, edited: Edited) -> Shapes {
  return shapesInGrid(frame, edited, 0u);
}

// For working out heights.
fn banksOf(frame: EditFrame, edited: Edited) -> Shapes {
  return shapesInGrid(frame, edited, 1u);
}

fn pointOfShape(shape: u32, index: u32) -> vec4f {
  return bitcast<vec4f>(editQuads[shape + 1u + 2u * index]);
}

fn afterPoints(shape: u32) -> u32 {
  return shape + 1u + 2u * editQuads[shape].y;
}

fn afterArea(area: u32) -> u32 {
  return afterPoints(area) + editQuads[area].z + 1u;
}

fn isGraded(shape: u32) -> bool {
  return (editQuads[shape].x & kShapeIsGraded) != 0u;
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

// One of the grid's list, as seen from a place.
struct Segment {
  shape: u32,
  order: u32,
  halfWidth: f32,
  // The address of its first point, and the first quad of each.
  first: u32,
  a: vec4f,
  b: vec4f,
  // See footOn.
  foot: vec2f,
}

fn segmentOf(listed: u32, at: vec2f) -> Segment {
  let entry = editQuads[listed];
  let a = bitcast<vec4f>(editQuads[entry.w]);
  let b = bitcast<vec4f>(editQuads[entry.w + 2u]);
  return Segment(entry.x, entry.y, bitcast<f32>(entry.z), entry.w, a, b, footOn(a.xy, b.xy, at));
}

// A segment's say in the ground's height, and that times its move. A coarse `width` of cell shows only part of the move.
fn weightedMove(segment: Segment, nearness: f32, moved: f32, depth: f32, width: f32) -> vec2f {
  let fourth = (nearness * nearness) * (nearness * nearness);
  return fourth * fourth * vec2f(moved * min(2.0 * (segment.halfWidth + 1.0 + depth) / max(width, 1.0), 1.0), 1.0);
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
fn areaCoverage(area: u32, shapes: Shapes, footprint: f32) -> f32 {
  let squares = editQuads[afterArea(area) - 1u];
  let own = (select(squares.xz, squares.yw, shapes.square >= 32u) >> vec2u(shapes.square & 31u)) & vec2u(1u);
  if own.x == own.y { return f32(own.x); }
  return saturate(0.5 - outsideArea(area, shapes.at) / footprint);
}

fn sowingInArea(area: u32, species: u32) -> f32 {
  var rate = 0.0;
  for (var next = afterPoints(area); next + 1u < afterArea(area); next++) {
    if editQuads[next].x == species { rate = bitcast<f32>(editQuads[next].y); }
  }
  return rate;
}

fn heightWithAreas(shapes: Shapes, under: f32) -> f32 {
  var height = under;
  for (var area = shapes.firstArea; area < shapes.areasEnd; area = afterArea(area)) {
    if !isGraded(area) { continue; }
    let level = pointOfShape(area, 0u);
    height += bankMove(height - level.z, max(outsideArea(area, shapes.at), 0.0), bankWidth(level.w));
  }
  return height;
}

fn heightWithRoads(shapes: Shapes, height: f32, width: f32) -> f32 {
  var sums = vec2f();
  for (var listed = shapes.near.x; listed < shapes.near.y; listed++) {
    let road = segmentOf(listed, shapes.at);
    let depth = mix(road.a.w, road.b.w, saturate(road.foot.x));
    let outside = max(road.foot.y - road.halfWidth - kShoulder, 0.0);
    let bank = bankWidth(depth);
    let moved = bankMove(height - (road.a.z + (road.b.z - road.a.z) * road.foot.x), outside, bank);
    sums += weightedMove(road, max(1.0 - outside / bank, 0.0) / (outside + 0.5), moved, depth, width);
  }
  return height + sums.x / max(sums.y, 1e-36);
}

struct RoadPoint {
  // Zero for none.
  road: u32,
  // Of the nearest Segment.
  first: u32,
  halfWidth: f32,
  outside: f32,
}

fn nearestRoad(shapes: Shapes) -> RoadPoint {
  var nearest = RoadPoint(0u, 0u, 0.0, 1e30);
  var order = 0u;
  for (var listed = shapes.near.x; listed < shapes.near.y; listed++) {
    let road = segmentOf(listed, shapes.at);
    let outside = road.foot.y - road.halfWidth;
    if outside < nearest.outside || (outside < 0.0 && road.order != order) {
      nearest = RoadPoint(road.shape, road.first, road.halfWidth, outside);
      order = road.order;
    }
  }
  return nearest;
}

// The share of a footprint that a road covers, if it were `margin` wider on each side.
fn roadCoverage(nearest: RoadPoint, margin: f32, footprint: f32) -> f32 {
  if nearest.road == 0u { return 0.0; }
  let farSide = nearest.outside + 2.0 * nearest.halfWidth + margin;
  return saturate(0.5 - (nearest.outside - margin) / footprint) - saturate(0.5 - farSide / footprint);
}

// The metres to the road's right and along it, and its heading.
fn placeOnRoad(nearest: RoadPoint, at: vec2f) -> vec4f {
  let first = nearest.first;
  let a = bitcast<vec4f>(editQuads[first]).xy;
  let b = bitcast<vec4f>(editQuads[first + 2u]).xy;
  let leaving = bitcast<vec4f>(editQuads[first + 1u]);
  let arriving = bitcast<vec4f>(editQuads[first + 3u]);
  let past = dot(at - a, leaving.yz);
  let share = past / max(past + dot(b - at, arriving.yz), 1e-3);
  let heading = mix(leaving.yz, arriving.yz, saturate(share));
  return vec4f(dot(at - mix(a, b, share), vec2f(-heading.y, heading.x)), mix(leaving.x, arriving.x, share), heading);
}
