// What water does to the ground under it and beside it.
#include "material/ground.layout.wgsl"
#include "terrain/ground.wgsl"

const kWetDarkening = 0.45;

fn belowBeachTop(level: f32, ground: f32) -> f32 {
  return saturate(2.0 - 2.0 * (ground - level) / kBeachHeight);
}

// The twin of world::gentleShare.
fn gentleShare(slope: f32) -> f32 {
  return saturate(2.0 - slope / kGentleShore);
}

// The share of the ground that the shore's material has, which is the twin of world::shoreShare; and how wet it is.
fn shoreAt(offset: vec2f, ground: f32, seaLevel: f32, footprint: f32) -> vec2f {
  const kWetHeight = 0.25;
  var shore = vec2f();
  if ground < seaLevel + kBeachHeight && !isDryLand(offset, footprint) {
    shore = vec2f(belowBeachTop(seaLevel, ground), saturate(2.0 - 2.0 * (ground - seaLevel) / kWetHeight));
  }
#if INLAND_WATER
  let water = inlandWaterAt(offset, ground, footprint);
  let near = min(saturate(2.0 - 2.0 * water.outside / kBeachWidth), inlandCoverage(water, kBeachWidth, footprint));
  let wet = saturate(2.0 - 2.0 * (ground - water.level) / kWetHeight) * saturate(1.0 - water.outside / 0.5);
  shore = max(shore, near * vec2f(belowBeachTop(water.level, ground), wet));
#endif
  return shore;
}
