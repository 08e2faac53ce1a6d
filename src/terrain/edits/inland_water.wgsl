// What lakes and rivers do at a place: the twins of world/edits/inland_water.h. They exist only with the flag EDITS.
#include "terrain/edits/features.wgsl"

fn bedOf(shape: u32) -> f32 {
  return bitcast<f32>(editQuads[shape].z);
}

fn fullness(halfWidth: f32, distance: f32) -> f32 {
  return max(1.0 - distance * distance / (halfWidth * halfWidth), 0.0);
}

struct InlandWater {
  level: f32,
  // Well away from a lake's shore, this is only a bound.
  outside: f32,
  current: vec2f,
  // Zero for a lake. For a river: half its width, its own depth there, its drop per metre, and the metres to the
  // right of its middle.
  halfWidth: f32,
  depth: f32,
  fall: f32,
  across: f32,
}

// By its nearest segment.
fn riverAt(listed: u32, at: vec2f, ground: f32) -> InlandWater {
  let river = segmentOf(listed, at);
  let share = saturate(river.foot.x);
  let full = fullness(river.halfWidth, river.foot.y);
  let depth = bedOf(river.shape) * full;
  let fall = max(river.a.z - river.b.z, 0.0) / max(distance(river.a.xy, river.b.xy), 0.01);
  let heading = mix(bitcast<vec4f>(editQuads[river.first + 1u]).yz, bitcast<vec4f>(editQuads[river.first + 3u]).yz, share);
  let speed = min(kSlowestCurrent + kCurrentByFall * sqrt(fall), kFastestCurrent) * (0.4 + 0.6 * full);
  return InlandWater(min(mix(river.a.z, river.b.z, share), ground + depth), river.foot.y - river.halfWidth, heading * speed,
                     river.halfWidth, depth, fall, river.foot.y * sign(dot(at - river.a.xy, vec2f(-heading.y, heading.x))));
}

fn takesThePlace(own: InlandWater, found: InlandWater) -> bool {
  return select((own.outside < found.outside), (own.level > found.level + kSameLevel), own.outside < 0.0 && found.outside < 0.0);
}

fn inlandWaterIn(shapes: Shapes, ground: f32) -> InlandWater {
  var found = InlandWater(-1e30, 1e30, vec2f(), 0.0, 0.0, 0.0, 0.0);
  for (var listed = shapes.near.y; listed < shapes.near.z; listed++) {
    let lake = editQuads[listed].x;
    var own = InlandWater(pointOfShape(lake, 0u).z, bitcast<f32>(editQuads[listed].z), vec2f(), 0.0, 0.0, 0.0, 0.0);
    if own.outside == 0.0 { own.outside = outsideArea(lake, shapes.at); }
    if takesThePlace(own, found) { found = own; }
  }
  var nearest = 0u;
  var least = 1e30;
  for (var listed = shapes.near.z; listed < shapes.near.w; listed++) {
    let river = segmentOf(listed, shapes.at);
    if river.foot.y < least {
      nearest = listed;
      least = river.foot.y;
    }
    if listed + 1u < shapes.near.w && editQuads[listed + 1u].x == river.shape { continue; }
    let own = riverAt(nearest, shapes.at, ground);
    if takesThePlace(own, found) { found = own; }
    least = 1e30;
  }
  return found;
}

// The share of a footprint that the water's outline holds, if it were `margin` wider.
fn inlandCoverage(water: InlandWater, margin: f32, footprint: f32) -> f32 {
  let farSide = select(1e30, water.outside + 2.0 * water.halfWidth + margin, water.halfWidth > 0.0);
  return saturate(0.5 - (water.outside - margin) / footprint) - saturate(0.5 - farSide / footprint);
}

fn heightWithWater(shapes: Shapes, under: f32, width: f32) -> f32 {
  var height = under;
  for (var listed = shapes.near.y; listed < shapes.near.z; listed++) {
    let lake = editQuads[listed].x;
    let level = pointOfShape(lake, 0u);
    let bed = bedOf(lake);
    let outside = outsideArea(lake, shapes.at);
    let shelf = min(-outside / bankWidth(bed), 1.0);
    let islands = bitcast<f32>(editQuads[listed].z);
    if islands > 0.0 {
      height += min(level.z - bed - height, 0.0) * max(shelf * (2.0 - shelf), 0.0) * smoothstep(0.0, 0.7, 1.0 - (height - level.z) / islands);
      continue;
    }
    height = select(height + min(bankMove(height - level.z, outside, bankWidth(level.w)), 0.0),
                    min(height, level.z - bed * shelf * (2.0 - shelf)), outside < 0.0);
  }
  var cut = 0.0;
  var sums = vec2f();
  for (var listed = shapes.near.z; listed < shapes.near.w; listed++) {
    let river = segmentOf(listed, shapes.at);
    let here = mix(river.a.zw, river.b.zw, saturate(river.foot.x));
    let outside = max(river.foot.y - river.halfWidth, 0.0);
    let bank = bankWidth(here.y);
    let nearness = max(1.0 - outside / bank, 0.0) * (river.halfWidth + 1.0) / (river.foot.y + 0.1 * river.halfWidth + 0.1);
    let moved = bankMove(height - here.x, outside, bank) - bedOf(river.shape) * fullness(river.halfWidth, river.foot.y);
    sums += weightedMove(river, nearness, min(moved, 0.0), here.y, width);
    if listed + 1u < shapes.near.w && editQuads[listed + 1u].y == river.order { continue; }
    cut = min(cut, sums.x / max(sums.y, 1e-36));
    sums = vec2f();
  }
  return height + cut;
}
