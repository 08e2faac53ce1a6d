// Lists the sprigs in view, or with the flag CLUMPS the clumps, with one thread for each cell around the eye.
#include "cover/growth.wgsl"
#include "terrain/openings.wgsl"

var<uniform> clearings: Clearings;
var<storage, read_write> sprigsOut: array<Sprig>;
// The arguments of an indexed draw.
var<storage, read_write> coverDraw: array<atomic<u32>, 5>;

// From one down to zero as the sprig of this rank, in [0, 1), is thinned out. It shrinks instead of vanishing.
fn sprigGrowth(rank: f32, distance: f32) -> f32 {
  let last = min(cover.fullDistance * inverseSqrt(rank + 1e-6) * 1.15, cover.reach);
  return saturate(3.0 - 3.0 * distance / last);
}

fn sprigInView(position: vec3f) -> bool {
#if CLUMPS
  const kLargestRadius = 1.8;
#elif INLAND_WATER
  const kLargestRadius = 1.8;
#else
  const kLargestRadius = 0.7;
#endif
  let inside = vec4f(dot(view.sidePlanes[0].xyz, position), dot(view.sidePlanes[1].xyz, position),
                     dot(view.sidePlanes[2].xyz, position), dot(view.sidePlanes[3].xyz, position));
  return all(inside > vec4f(-kLargestRadius));
}

@compute @workgroup_size(8, 8)
fn scatterSprigs(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let fromEye = vec2i(id.xy) - vec2i(4u * groups.xy);
  let cell = cover.eyeCell + fromEye;
  let lot = hashCell(cell, u32(cover.cell));
  let rank = unitFromHash(lot);
  let dice = unpack4x8unorm(hash(lot));
  let offset = (vec2f(fromEye) + 1.5 * dice.xy - cover.eyeInCell) * cover.cell;
  if sprigGrowth(rank, length(offset)) == 0.0 || distanceInsideWorld(offset) < 0.0 { return; }

  let altitude = groundAltitude(offset, 0.0);
  let position = vec3f(offset.x, altitude - view.eye.y, offset.y);
  let growth = sprigGrowth(rank, length(position));
  if growth == 0.0 || !sprigInView(position) { return; }
#if CAVES
  if isGroundCut(offset) { return; }
#endif
#if CLEARINGS
  for (var i = 0u; i < clearings.count; i++) {
    let place = clearings.places[i];
    let own = (offset - place.xy) * mat2x2f(place.z, place.w, -place.w, place.z);
    if all(abs(own) < clearings.sizes[i].xy) && position.y + 0.6 > clearings.sizes[i].z { return; }
  }
#endif

  let ground = GroundPoint(altitude, normalWithRibs(offset, kCoverCell, 1.0));
  let spot = spotAt(offset, ground, vec2f(cell & vec2i(0xffff)) * cover.cell, growth);
#if CLUMPS
  let kind = clumpAt(spot, dice, rank);
#else
  let kind = sprigAt(spot, dice, rank);
#endif
  if kind.size * spot.growth == 0.0 { return; }

  let index = atomicAdd(&coverDraw[1], 1u);
  if index >= arrayLength(&sprigsOut) {
    atomicSub(&coverDraw[1], 1u);
    return;
  }
  sprigsOut[index] = Sprig(position, kind.size * spot.growth, kind.color, hash(lot + 1u),
                           groundNormal(offset, kCoverCell) * spot.mixed.flatness, kind.bloom);
}
