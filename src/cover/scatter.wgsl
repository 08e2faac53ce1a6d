// Lists the sprigs in view, or with the flag CLUMPS the clumps, around the eye. They thin out with distance by rank, so
// each octave of ranks has a layer of threads: the rarer it is, the larger the blocks of cells that hold one, and the
// farther they reach. That leaves few threads idle beside those that have work.
#include "cover/growth.wgsl"
#include "terrain/openings.wgsl"

var<uniform> clearings: Clearings;
var<storage, read_write> sprigsOut: array<Sprig>;
// The arguments of an indexed draw for each half of those.
var<storage, read_write> coverDraw: array<atomic<u32>, 10>;

// From one down to zero as the sprig of this rank, in [0, 1), is thinned out. It shrinks instead of vanishing.
fn sprigGrowth(rank: f32, distance: f32) -> f32 {
  let last = min(cover.fullDistance * inverseSqrt(rank + 1e-6) * 1.15, cover.reach);
  return saturate(3.0 - 3.0 * distance / last);
}

fn sprigInView(position: vec3f) -> bool {
#if CLUMPS
  const kLargestRadius = 1.8;
#else
  const kLargestRadius = 0.7;
#endif
  // That of reeds.
  const kTallest = 1.8;
  let planes = mat4x3f(view.sidePlanes[0].xyz, view.sidePlanes[1].xyz, view.sidePlanes[2].xyz, view.sidePlanes[3].xyz);
  return all(max(position * planes, (position + vec3f(0.0, kTallest - kLargestRadius, 0.0)) * planes) > vec4f(-kLargestRadius));
}

@compute @workgroup_size(8, 8)
fn scatterSprigs(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let block = (min(id.z, kRankOctaves - 2u) + vec2u(2u, 1u)) / 2u;
  let number = (cover.eyeCell >> block) + vec2i(id.xy) - vec2i(4u * groups.xy);
  let lot = hashCell(number, u32(cover.cell) + 16u * id.z);
  let cell = (number << block) + vec2i((vec2u(lot) >> vec2u(0u, 4u)) & ((vec2u(1u) << block) - 1u));
  let fromEye = cell - cover.eyeCell;
  // The last octave has all that are rarer.
  let rank = (unitFromHash(lot) + f32(id.z + 1u < kRankOctaves)) / f32(1u << (block.x + block.y));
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

  let own = hash(lot + 1u);
  let isPlain = kind.size > 0.0 && (kind.bloom == kReed || kind.bloom >= 0.0) && unitFromHash(own) >= kind.bloom &&
                length(position) > kPlainBladesFrom * cover.fullDistance;
  let room = arrayLength(&sprigsOut) / 2u;
  let index = atomicAdd(&coverDraw[5u * u32(isPlain) + 1u], 1u);
  if index >= room {
    atomicSub(&coverDraw[5u * u32(isPlain) + 1u], 1u);
    return;
  }
  sprigsOut[index + room * u32(isPlain)] = Sprig(position, kind.size * spot.growth, kind.color, own,
                                                 groundNormal(offset, kCoverCell) * spot.mixed.flatness, kind.bloom);
}
