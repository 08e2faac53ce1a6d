// Rays through a layer's height map. Depth runs from 0 at height 1 to 1 at height 0.
#include "material/ground.layout.wgsl"

// The square root of linear colour, which software adapters filter much faster than sRGB; and roughness.
var groundColors: texture_2d_array<f32>;
// Height, cone (see world/ground/cone_map.h), and the normal's parts across the map and down it.
var groundShapes: texture_2d_array<f32>;
var groundMapSampler: sampler;
// Reads one mip only.
var reliefSampler: sampler;
var<uniform> reliefTracing: ReliefTracing;

const kMostConeSteps = 64u;
const kReliefShadowSteps = 6u;

struct ReliefRay {
  layer: u32,
  mip: f32,
  // Where it crosses the plane that the relief is drawn on, and that plane's depth.
  uv: vec2f,
  planeDepth: f32,
  // The change of uv from depth 0 to depth 1.
  travel: vec2f,
}

struct ReliefHit {
  depth: f32,
  reads: u32,
}

// The mip whose texels are this many repeats wide, in steps too small to see. SwiftShader reads four pixels at once
// only where their mips are equal.
fn groundMip(repeats: f32, finest: f32) -> f32 {
  return max(0.25 * floor(4.0 * log2(repeats * reliefTracing.mapSize)), finest);
}

fn reliefUv(ray: ReliefRay, depth: f32) -> vec2f {
  return ray.uv + ray.travel * (depth - ray.planeDepth);
}

// How far the ray is above the surface at a depth, and the cone there.
fn probeRelief(ray: ReliefRay, depth: f32) -> vec2f {
  let texel = textureSampleLevel(groundShapes, reliefSampler, reliefUv(ray, depth), ray.layer, ray.mip);
  return vec2f(1.0 - depth - texel.r, texel.g);
}

// The share of the way from one (depth, clearance) to another at which the clearance would be zero.
fn secantShare(above: vec2f, below: vec2f) -> f32 {
  return above.y / max(above.y - below.y, 1e-6);
}

fn traceSingleSample(ray: ReliefRay) -> ReliefHit {
  return ReliefHit(ray.planeDepth + probeRelief(ray, ray.planeDepth).x, 1u);
}

// The classic, branchless form: every step reads, and `done` freezes the state after the first one below the surface.
fn traceMarch(ray: ReliefRay) -> ReliefHit {
  var above = vec2f(0.0, probeRelief(ray, 0.0).x);
  var below = vec2f(1.0, 0.0);
  var done = false;
  for (var i = 1u; i <= reliefTracing.marchSteps; i++) {
    let depth = f32(i) / f32(reliefTracing.marchSteps);
    let reading = vec2f(depth, probeRelief(ray, depth).x);
    below = select(reading, below, done);
    done |= reading.y <= 0.0;
    above = select(reading, above, done);
  }
  for (var i = 0u; i < reliefTracing.secantSteps; i++) {
    let depth = mix(above.x, below.x, secantShare(above, below));
    let reading = vec2f(depth, probeRelief(ray, depth).x);
    below = select(below, reading, reading.y <= 0.0);
    above = select(reading, above, reading.y <= 0.0);
  }
  let share = select(1.0, secantShare(above, below), reliefTracing.secantSteps > 0u);
  return ReliefHit(mix(above.x, below.x, share), 1u + reliefTracing.marchSteps + reliefTracing.secantSteps);
}

// Steps from cone to cone, by part of a texel at least, until it is below the surface; then closes in on the one crossing.
// Both phases share a loop, so that neighbouring pixels in different phases share their reads.
fn traceCones(ray: ReliefRay) -> ReliefHit {
  let lateral = max(length(ray.travel), 1e-9);
  // The change of depth that moves the ray by one texel.
  let texel = min(exp2(ray.mip) / (reliefTracing.mapSize * lateral), 20.0);
  var above = vec2f(0.0, 1.0);
  var below = vec2f(2.0, 0.0);
  var hit = ReliefHit(0.0, 0u);
  loop {
    let reading = probeRelief(ray, hit.depth);
    hit.reads++;
    let clear = reading.x > 0.0;
    above = select(above, vec2f(hit.depth, reading.x), clear);
    below = select(vec2f(hit.depth, reading.x), below, clear);
    let crossed = below.x <= 1.0;
    let span = below.x - above.x;
    let share = secantShare(above, below);
    if abs(reading.x) < 0.05 * texel || (crossed && span < 1.4 * texel) || hit.reads == kMostConeSteps {
      hit.depth = select(hit.depth + reading.x, above.x + span * share, crossed);
      break;
    }
    let cone = reliefTracing.widestCone * reading.y * reading.y;
    // Narrow cones mean thin crests, which a long step would miss. Late steps grow, so that every ray gets through.
    let least = clamp(0.06 * cone * reliefTracing.mapSize, 0.28, 0.7) + 0.2 * max(f32(hit.reads) - 36.0, 0.0);
    let advance = max(reading.x * cone / (cone + lateral), least * texel);
    // The clamp keeps the secant from creeping up to a wall.
    hit.depth = select(min(hit.depth + advance, 1.0), above.x + span * clamp(share, 0.2, 0.8), crossed);
  }
  return hit;
}

// By the method that the flags PARALLAX_SINGLE, PARALLAX_MARCH and PARALLAX_CONES choose; flat without any.
fn traceRelief(ray: ReliefRay) -> ReliefHit {
#if PARALLAX_SINGLE
  return traceSingleSample(ray);
#elif PARALLAX_MARCH
  return traceMarch(ray);
#elif PARALLAX_CONES
  if all(ray.travel == vec2f()) { return ReliefHit(ray.planeDepth, 0u); }
  return traceCones(ray);
#else
  return ReliefHit(ray.planeDepth, 0u);
#endif
}

// The share of a light that reaches the surface at `ray.uv` and `ray.planeDepth`, along a ray that comes from it.
// Reads grow sparser and coarser with distance, and the penumbra wider.
fn reliefLight(ray: ReliefRay) -> f32 {
  let texels = length(ray.travel) * ray.planeDepth * reliefTracing.mapSize;
  var blocked = 0.0;
  var towards = ray;
  for (var i = 1u; i <= kReliefShadowSteps; i++) {
    let along = (f32(i) - 0.25) / f32(kReliefShadowSteps);
    let climb = ray.planeDepth * along * along;
    towards.mip = max(ray.mip, floor(log2(texels * along / f32(kReliefShadowSteps))));
    blocked = max(blocked, -probeRelief(towards, ray.planeDepth - climb).x / (0.02 + 0.5 * climb));
  }
  return 1.0 - saturate(blocked);
}

// The share of the relief that is traced at this cosine between the view and the normal: all of it to 85 degrees,
// none from 89.
fn grazingFade(cosine: f32) -> f32 {
  return saturate((cosine - 0.0175) / 0.0697);
}

// The unit normal's parts across the map and down it, from a texel of `groundShapes`.
fn reliefTilt(shape: vec4f) -> vec2f {
  return (shape.zw * 255.0 - 128.0) / 127.0;
}
