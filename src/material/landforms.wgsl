// Shapes of the ground between the size of its maps and that of its elevation, which only the light shows.
#include "material/patches.wgsl"

// Adds a slope, as a rise per metre along each of the world's axes.
fn tilted(normal: vec3f, slope: vec3f, ground: vec3f) -> vec3f {
  return length(normal) * normalize(normal - slope + ground * dot(slope, ground));
}

// The ground's noise at a repeat of this many times the finest scale's. Its features are an eighth of that and less.
// `warp` is the next broader noise, which hides the repeat.
fn finerNoise(sight: GroundSight, times: vec2f, warp: vec4f) -> vec4f {
  let placement = groundLayers.noiseScales[2];
  let mip = log2(sight.footprint * max(times.x, times.y)) + placement.w;
  let uv = (placement.xy + sight.position.xz * placement.z) * times + 0.3 * warp.zw;
  return saturate(3.0 - 0.5 * mip) * textureSampleLevel(groundNoiseMap, groundNoiseSampler, uv, mip);
}

// Tussocks and hummocks, from where the blades end.
fn addHummocks(surface: ptr<function, Surface>, sight: GroundSight, grass: f32) {
  let strength = grass * saturate(sight.range * 0.04 - 0.2) * saturate(1.5 - sight.footprint);
  if strength <= 0.0 { return; }
  let broad = groundNoiseOfScale(1u, sight.position.xz, log2(sight.footprint), vec4f());
  let noise = strength * saturate(0.75 + broad.x) * finerNoise(sight, vec2f(2.0), broad);
  (*surface).normal = tilted((*surface).normal, 0.35 * vec3f(noise.y, 0.0, noise.w), sight.normal);
  (*surface).albedo *= 1.0 - 0.45 * smoothstep(0.25, 0.6, noise.z + 0.4 * noise.x);
}

// The beds of a cliff: each has a shade of its own, a face and a ledge. They dip and wander.
fn addStrata(surface: ptr<function, Surface>, sight: GroundSight, bare: f32) {
  let strength = bare * saturate((0.8 - sight.normal.y) * 8.0) * saturate(sight.range * 0.02);
  if strength <= 0.0 { return; }
  const kRepeat = 260.0;
  let wander = groundNoiseOfScale(1u, sight.position.xz, log2(sight.footprint) + 2.0, vec4f());
  let level = view.eye.y + sight.position.y + dot(view.eye.xz + sight.position.xz, vec2f(0.11, -0.07)) + 2.5 * wander.x;
  let bed = strength * textureSampleLevel(groundNoiseMap, groundNoiseSampler, vec2f(0.02 * wander.y, level / kRepeat), log2(sight.width * (256.0 / kRepeat)));
  (*surface).normal = tilted((*surface).normal, vec3f(0.0, 0.9 * bed.x, 0.0), sight.normal);
  (*surface).albedo *= exp2(0.4 * bed.y + vec3f(0.14, 0.03, -0.1) * bed.z) * (1.0 - 0.35 * smoothstep(0.4, 0.7, bed.x));
}

// Drifts that the wind has drawn out, and crystals that catch the sun. Each of those keeps its place and its facet.
// `toSun` is zero in the shade.
fn addDrifts(surface: ptr<function, Surface>, sight: GroundSight, snow: f32, toSun: vec3f) {
  if snow <= 0.0 { return; }
  let broad = groundNoiseOfScale(1u, sight.position.xz, log2(sight.footprint), vec4f());
  let drifts = finerNoise(sight, vec2f(1.0, 3.0), broad);
  let slope = 0.25 * broad.xy + vec2f(0.2, 0.4) * drifts.xy * (1.0 + broad.z);
  (*surface).normal = tilted((*surface).normal, snow * vec3f(slope.x, 0.0, slope.y), sight.normal);
  // A photographer would expose for the snow. At its true albedo the tone curve leaves it no form.
  (*surface).albedo *= 1.0 - snow * (0.24 + vec3f(0.2, 0.16, 0.1) * saturate(0.5 + 0.7 * drifts.z + 0.5 * broad.w));
#if NEAR_GROUND
  let placement = groundLayers.noiseScales[2];
  let cells = exp2(-ceil(log2(2.0 * sight.footprint * placement.z)));
  let lot = hashCell(vec2i(fract(placement.xy + sight.position.xz * placement.z) * cells), u32(cells));
  let facet = normalize(unpack4x8snorm(lot).xyz + sight.normal);
  let glint = saturate(250.0 * (dot(facet, normalize(toSun - sight.ray)) - 0.996)) * dot(toSun, toSun);
  (*surface).albedo *= 1.0 + 3.0 * snow * glint * saturate(2.0 - sight.range / 20.0);
#endif
}

// The season's snow slides off cliffs, and leaves the high points of the relief for last.
fn snowOnGround(sight: GroundSight, occlusion: f32) -> f32 {
  let noise = groundNoise(sight.position.xz, sight.normal, sight.footprint);
  let depth = snowDepthAt(view.eye.y + sight.position.y - 400.0 * sight.normal.z, noise.altitude);
  return saturate(5.0 * (depth * saturate(5.0 * sight.normal.y - 2.9 + 0.5 * noise.slope) - 0.35 + 0.2 * noise.mask * depth + 0.3 * (1.0 - occlusion)) * depth);
}
