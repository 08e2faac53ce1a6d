// Lists the sprigs in view, with one thread for each cell around the eye.
#include "cover/cover.layout.wgsl"
#include "material/coverage.wgsl"
#include "terrain/openings.wgsl"

var<uniform> cover: Cover;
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
#if INLAND_WATER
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
  let lot = hashCell(cell, 0u);
  let rank = unitFromHash(lot);
  let dice = unpack4x8unorm(hash(lot));
  let offset = (vec2f(fromEye) + 1.5 * dice.xy - cover.eyeInCell) * kCoverCell;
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

  let ground = GroundPoint(altitude, groundNormal(offset, kCoverCell));
  var mixed = groundMixAt(offset, ground, kCoverCell);
#if EDITS
  mixed.cover *= smoothstep(0.05, 0.6, nearestRoad(shapesOf(groundStacks.edits, editsAt(offset, kCoverCell))).outside);
#endif
  let place = vec2f(cell & vec2i(0xffff)) * kCoverCell;
  let lushness = 0.6 * valueNoise(0.9 * place, 1u) + 0.4 * valueNoise(0.17 * place, 2u);
  // Where grass is sparse, what there is of it grows in patches.
  let grass = mixed.cover.x * mixed.cover.x * sqrt(mixed.cover.x) * (0.7 + 1.6 * lushness * lushness);
  // Herbs take over where it is too thin to be a meadow, as under trees and along paths.
  let thin = saturate(8.0 * mixed.cover.x - 2.0) * saturate(2.4 - 3.0 * mixed.cover.x);
  let herbs = 0.012 * mixed.cover.x + thin * 0.5 * smoothstep(0.42, 0.7, valueNoise(0.4 * place, 4u));
  var bloom = 0.3 * saturate(mixed.cover.x * valueNoise(0.23 * place, 3u) * 2.0 - 0.9);
  var ashore = altitude > cover.waterLevel || isDryLand(offset, kCoverCell);
  var reeds = 0.0;
#if INLAND_WATER
  let water = inlandWaterAt(offset, altitude, kCoverCell);
  ashore = ashore && (water.outside > 0.0 || altitude > water.level);
  if water.outside < 0.5 && water.fall < 0.01 && abs(altitude - water.level + 0.1) < 0.3 {
    reeds = 0.5 * smoothstep(0.45, 0.65, valueNoise(0.15 * place, 7u));
  }
#endif
  var size = 0.0;
  var color = mixed.color;
  if dice.z < reeds {
    size = 0.9 + 0.6 * dice.w;
    bloom = kReed;
    color = vec3f(0.085, 0.12, 0.035);
  } else if dice.z < herbs && ashore {
    size = (0.12 + 0.22 * lushness) * (0.6 + 0.8 * dice.w);
    bloom = kHerb;
  } else if dice.z < herbs + grass && ashore {
    size = (0.13 + 0.5 * lushness * lushness) * (0.6 + 0.8 * dice.w) * (0.45 + 0.55 * mixed.cover.x);
  } else if 1.0 - dice.z < 0.3 * mixed.cover.y {
    // The stones that are kept farthest are the largest.
    size = -(0.025 + 0.03 * dice.w) * inverseSqrt(rank + 0.05);
  } else {
    return;
  }

  let index = atomicAdd(&coverDraw[1], 1u);
  if index >= kMaxSprigs {
    atomicSub(&coverDraw[1], 1u);
    return;
  }
  sprigsOut[index] = Sprig(position, size * growth, color, hash(lot + 1u),
                           ground.normal * mixed.flatness, bloom);
}
