// Lakes and rivers have no mesh. A pixel asks the ground that it shows whether water lies there, so one that shows none
// pays for one look, however many there are. They exist only with the flag INLAND_WATER.
#include "lighting/water/water.wgsl"

// Water between the eye and a drawn position.
struct Flooding {
  // The multiple of the ray at which it goes in, or kNever.
  crossing: f32,
  depth: f32,
  water: InlandWater,
}

// The sea's Flooding has no InlandWater.
fn isSea(water: InlandWater) -> bool {
  return water.outside == 0.0;
}

// The drop per metre, as a vector.
fn downhillOf(water: InlandWater) -> vec2f {
  return water.current * (water.fall / max(length(water.current), 1e-3));
}

// `along` is the position's multiple of the ray. The outline counts as `margin` pixels wider. A river that is narrower
// than the pixel shows by `lot`.
fn floodingAlong(ray: vec3f, along: f32, margin: f32, lot: f32) -> Flooding {
  let position = ray * along;
  let footprint = length(position) * view.detail / view.focal;
  let altitude = altitudeOf(position);
  let shapes = shapesOf(groundStacks.edits, editsAt(position.xz, footprint));
  if shapes.near.y == shapes.near.w || weather.underInland > 0.0 || isUnderground(position) { return Flooding(kNever, 0.0, InlandWater()); }
  var flooding = Flooding(kNever, 0.0, inlandWaterIn(shapes, altitude));
  let water = flooding.water;
  if lot >= inlandCoverage(water, margin * footprint, footprint) { return flooding; }
  flooding.depth = water.level - altitude;
  if water.halfWidth > 0.0 {
    // From afar the mesh lacks a river's bed, and a causeway's rise.
    const kCausewayBank = 1.8;
    if margin > 0.0 || nearestRoad(shapes).outside > kCausewayBank { flooding.depth += 4.0 * footprint; }
    flooding.depth = min(flooding.depth, max(water.depth, min(0.3 * footprint, 0.5) + 1e-3));
  }
  if flooding.depth + margin * footprint <= 0.0 { return flooding; }
  // How fast the ray sinks under a surface that slopes with the river, and curves with the Earth.
  let sinking = -ray.y - dot(downhillOf(water), ray.xz) - 2.0 * view.curvature * along * dot(ray.xz, ray.xz);
  let inWater = select(0.0, max(min(flooding.depth, water.level - altitude), 0.0) / sinking, sinking > 1e-5);
  flooding.crossing = max(along - inWater, view.nearPlane);
  return flooding;
}

// What drifts with a current is drawn twice, half a cycle apart, and each fades out before it has been sheared too far
// (Vlachos, 2010). Gives the two places, and the weight of the second.
struct Drift {
  places: vec4f,
  second: f32,
}

fn driftAt(offset: vec2f, current: vec2f) -> Drift {
  const kSeconds = 2.0;
  let phases = fract(weather.waveSeconds / kSeconds + vec2f(0.0, 0.5));
  let place = weather.waveOrigin + offset;
  let moved = current * (kSeconds * min(weather.waves, 1.0));
  return Drift(vec4f(place - moved * (phases.x - 0.5), place + 17.0 - moved * (phases.y - 0.5)), abs(1.0 - 2.0 * phases.x));
}

// Adds the ripples of a river to the wind's waves.
fn withRipples(waves: Waves, offset: vec2f, water: InlandWater, footprint: f32) -> Waves {
  let speed = length(water.current);
  if speed == 0.0 { return waves; }
  const kRepeatsPerMetre = 1.0 / 16.0;
  let drift = driftAt(offset, water.current);
  let first = noiseAt(drift.places.xy * kRepeatsPerMetre, footprint * kRepeatsPerMetre).zw;
  let second = noiseAt(drift.places.zw * kRepeatsPerMetre, footprint * kRepeatsPerMetre).zw;
  let steepness = weather.waves * 0.05 * sqrt(speed);
  let slope = mix(first, second, drift.second) * steepness - downhillOf(water);
  let unseen = saturate(0.2 * log2(footprint * kRepeatsPerMetre * 256.0));
  return Waves(normalize(waves.normal - vec3f(slope.x, 0.0, slope.y)), waves.variance + unseen * steepness * steepness);
}
