// What grows in one cell.
#include "cover/cover.layout.wgsl"
#include "material/coverage.wgsl"

var<uniform> cover: Cover;

struct Spot {
  mixed: GroundMix,
  // In metres, for patterns.
  place: vec2f,
  // What multiplies the size of whatever stands there.
  growth: f32,
  ashore: bool,
  // The share of cells that have reeds.
  reeds: f32,
  // One where grass is too thin to be a meadow, as under trees and along paths.
  thin: f32,
}

// The parts of a Sprig that tell its kind. Without a size there is none.
struct Growth {
  size: f32,
  color: vec3f,
  bloom: f32,
}

fn spotAt(offset: vec2f, ground: GroundPoint, place: vec2f, growth: f32) -> Spot {
  var spot = Spot(groundMixAt(offset, ground, kCoverCell), place, growth, ground.altitude > cover.waterLevel || isDryLand(offset, kCoverCell), 0.0, 0.0);
#if EDITS
  spot.mixed.cover *= smoothstep(0.05, 0.6, nearestRoad(shapesOf(groundStacks.edits, editsAt(offset, kCoverCell))).outside - (cover.cell - kCoverCell));
#endif
#if INLAND_WATER
  let water = inlandWaterAt(offset, ground.altitude, kCoverCell);
  spot.ashore = spot.ashore && (water.outside > 0.0 || ground.altitude > water.level);
  if water.outside < 0.5 && water.fall < 0.01 && abs(ground.altitude - water.level + 0.1) < 0.3 {
    spot.reeds = 0.5 * smoothstep(0.45, 0.65, valueNoise(0.15 * place, 7u));
  }
#endif
#if SEASONS
  spot.growth *= saturate(1.0 - 1.6 * snowDepthAt(ground.altitude, 0.0));
#endif
  spot.thin = saturate(20.0 * spot.mixed.cover.x - 5.0) * saturate(2.4 - 3.5 * spot.mixed.cover.x);
  return spot;
}

fn sprigAt(spot: Spot, dice: vec4f, rank: f32) -> Growth {
  let density = spot.mixed.cover.x;
  let color = spot.mixed.color;
  if dice.z < spot.reeds { return Growth(0.9 + 0.6 * dice.w, grassInSeason(vec3f(0.085, 0.12, 0.035), 1.0), kReed); }
  let lushness = 0.6 * valueNoise(0.9 * spot.place, 1u) + 0.4 * valueNoise(0.17 * spot.place, 2u);
  // Where grass is sparse, what there is of it grows in patches.
  let grass = density * density * sqrt(density) * (0.7 + 1.6 * lushness * lushness);
  let herbs = (1.0 - view.withered) * (0.012 * density + spot.thin * 0.45 * smoothstep(0.55, 0.75, valueNoise(0.4 * spot.place, 4u)));
  if dice.z < herbs && spot.ashore { return Growth((0.1 + 0.18 * lushness) * (0.6 + 0.8 * dice.w), color, kHerb); }
  if dice.z < herbs + grass && spot.ashore {
    let bloom = 0.3 * saturate(density * valueNoise(0.23 * spot.place, 3u) * 2.0 - 0.9) * (1.0 + 2.0 * view.fresh) * saturate(1.0 - 4.0 * view.withered);
    return Growth((0.13 + 0.5 * lushness * lushness) * (0.6 + 0.8 * dice.w) * (0.45 + 0.55 * density), color, bloom);
  }
  // The stones that are kept farthest are the largest.
  return Growth(-f32(1.0 - dice.z < 0.3 * spot.mixed.cover.y) * (0.025 + 0.03 * dice.w) * inverseSqrt(rank + 0.05), color, 0.0);
}

fn clumpAt(spot: Spot, dice: vec4f, rank: f32) -> Growth {
  let density = spot.mixed.cover.x * f32(spot.ashore);
  let color = spot.mixed.color;
  let drift = 0.65 * valueNoise(0.035 * spot.place, 5u) + 0.35 * valueNoise(0.16 * spot.place, 6u);
  let size = (0.7 + 0.6 * dice.w) * (0.8 + 0.5 * saturate(1.0 - 5.0 * rank));
  // Ferns need shade and damp, which dark ground stands for.
  let ferns = f32(spot.ashore) * spot.thin * saturate(5.0 - 40.0 * color.r) * (0.03 + 0.85 * smoothstep(0.42, 0.62, valueNoise(0.13 * spot.place, 8u)));
  if dice.z < ferns * (1.0 - 0.7 * view.bare) { return Growth(0.85 * size, mix(vec3f(0.045, 0.082, 0.022), vec3f(0.12, 0.072, 0.028), saturate(view.bare + view.turned * (0.3 + dice.y))) * (0.75 + 0.5 * dice.x), kFern); }
  let open = saturate(3.0 * density) * (1.0 - spot.thin);
  let tussocks = ferns + open * (0.035 + 0.6 * smoothstep(0.52, 0.75, drift));
  if dice.z < tussocks {
    let straw = vec3f(1.45, 1.25, 0.55) * max(color.g, 0.8 * color.r);
    return Growth(0.52 * size, mix(color * vec3f(0.62, 0.78, 0.7), straw, smoothstep(0.35, 0.75, valueNoise(0.06 * spot.place, 9u))), kTussock);
  }
  if dice.z < tussocks + open * (0.008 + 0.55 * smoothstep(0.66, 0.82, 1.0 - drift)) {
    return Growth(0.55 * size, mix(vec3f(0.034, 0.06, 0.022), color, 0.22), kHeath);
  }
  let stones = 0.16 * spot.mixed.cover.y + density * (0.003 + 0.14 * smoothstep(0.68, 0.85, valueNoise(0.05 * spot.place, 10u))) + 0.015 * spot.thin;
  let rock = mix(vec3f(0.2, 0.195, 0.175) * (1.0 - 0.45 * spot.thin), color, max(0.2, saturate(4.0 * spot.mixed.cover.y)));
  return Growth(-f32(1.0 - dice.z < stones) * (0.09 + 0.1 * dice.w) * inverseSqrt(rank + 0.1), rock, 0.0);
}
