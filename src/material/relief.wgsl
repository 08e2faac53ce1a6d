// Rays through a layer's height map. Depth runs from 0 at height 1 to 1 at height 0.
#include "material/coverage.wgsl"

// The square root of linear colour, which software adapters filter much faster than sRGB; and roughness.
var groundColors: texture_2d_array<f32>;
// Height, cone (see world/ground/cone_map.h), and the normal's parts across the map and down it. With the flag
// GROUND_COMPRESSED it has only the first two, and the normal follows each layer of groundColors as another.
var groundShapes: texture_2d_array<f32>;
var groundMapSampler: sampler;
// Reads one mip only.
var reliefSampler: sampler;

const kMostConeSteps = 128.0;
// Stored cones are rounded down, narrowed for filtering and good for the worst direction. Undoing that much of it
// saves reads and misses no more rays.
const kConeWidening = 1.5;

struct ReliefRay {
  layer: u32,
  mip: f32,
  // Where it crosses the plane that the relief is drawn on, and that plane's depth.
  uv: vec2f,
  planeDepth: f32,
  // The change of uv from depth 0 to depth 1.
  travel: vec2f,
  // The finest change of uv that matters: what a pixel spans, but no less than a part of a texel.
  grain: f32,
}

struct ReliefHit {
  depth: f32,
  reads: u32,
}

// The mip whose texels are this many repeats wide, in steps too small to see. SwiftShader reads four pixels at once
// only where their mips are equal.
fn groundMip(repeats: f32, finest: f32) -> f32 {
  // A float's exponent and first two bits are its logarithm, to a quarter.
  let quarters = (bitcast<i32>(repeats * groundLayers.tracing.mapSize) >> 21u) - 4 * 127;
  return max(0.25 * f32(quarters), finest);
}

fn groundColorAt(uv: vec2f, layer: u32, mip: f32) -> vec4f {
#if GROUND_COMPRESSED
  return textureSampleLevel(groundColors, groundMapSampler, uv, 2u * layer, mip);
#else
  return textureSampleLevel(groundColors, groundMapSampler, uv, layer, mip);
#endif
}

fn groundShapeAt(uv: vec2f, layer: u32, mip: f32) -> vec4f {
  let shape = textureSampleLevel(groundShapes, groundMapSampler, uv, layer, mip);
#if GROUND_COMPRESSED
  return vec4f(shape.xy, textureSampleLevel(groundColors, groundMapSampler, uv, 2u * layer + 1u, mip).zw);
#else
  return shape;
#endif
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
  for (var i = 1u; i <= groundLayers.tracing.marchSteps; i++) {
    let depth = f32(i) / f32(groundLayers.tracing.marchSteps);
    let reading = vec2f(depth, probeRelief(ray, depth).x);
    below = select(reading, below, done);
    done |= reading.y <= 0.0;
    above = select(reading, above, done);
  }
  for (var i = 0u; i < groundLayers.tracing.secantSteps; i++) {
    let depth = mix(above.x, below.x, secantShare(above, below));
    let reading = vec2f(depth, probeRelief(ray, depth).x);
    below = select(below, reading, reading.y <= 0.0);
    above = select(reading, above, reading.y <= 0.0);
  }
  let share = select(1.0, secantShare(above, below), groundLayers.tracing.secantSteps > 0u);
  return ReliefHit(mix(above.x, below.x, share), 1u + groundLayers.tracing.marchSteps + groundLayers.tracing.secantSteps);
}

// Closes in on the crossing between two (depth, clearance) that are more than `span` apart.
fn closeIn(ray: ReliefRay, start: vec2f, end: vec2f, span: f32, reads: u32) -> ReliefHit {
  var above = start;
  var below = end;
  var hit = ReliefHit(0.0, reads);
  // Where the surface is steep against the ray, it may be a wall, which the secant places badly.
  while below.x - above.x > span && above.y - below.y > 4.0 * span && min(above.y, -below.y) > 0.05 * span {
    let depth = mix(above.x, below.x, clamp(secantShare(above, below), 0.25, 0.75));
    let reading = vec2f(depth, probeRelief(ray, depth).x);
    above = select(above, reading, reading.y > 0.0);
    below = select(reading, below, reading.y > 0.0);
    hit.reads++;
  }
  hit.depth = select(mix(above.x, below.x, secantShare(above, below)), below.x + below.y, below.y > 0.0);
  return hit;
}

// Steps to the rim of each cone and a little beyond, until it is on or below the surface.
fn traceCones(ray: ReliefRay) -> ReliefHit {
  let lateral = length(ray.travel);
  // The change of depth that moves the ray by its grain.
  let grain = min(ray.grain / lateral, 20.0);
  // Narrow cones mean thin crests, so the step beyond them is shorter.
  let beyond = max(vec2f(0.16, 0.55) * grain, vec2f(1.0 / kMostConeSteps));
  let beyondPerCone = 0.04 * groundLayers.tracing.mapSize * groundLayers.tracing.widestCone * grain;
  let spread = lateral / (kConeWidening * groundLayers.tracing.widestCone);
  var above = vec2f(0.0, 1.0);
  var last = vec2f();
  var reads = 0u;
  loop {
    let reading = probeRelief(ray, last.x);
    last.y = reading.x;
    reads++;
    if !(last.y > 0.02 * grain) { break; }
    above = last;
    let cone = reading.y * reading.y;
    last.x += last.y * cone / (cone + spread) + clamp(cone * beyondPerCone, beyond.x, beyond.y);
  }
  return closeIn(ray, above, last, 2.5 * beyond.y, reads);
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

// How much of a light is blocked at a share of the way up to the relief's top. The penumbra widens with the way.
fn reliefBlocking(ray: ReliefRay, along: f32, mip: f32) -> f32 {
  let climb = ray.planeDepth * along * along;
  let height = textureSampleLevel(groundShapes, reliefSampler, ray.uv - ray.travel * climb, ray.layer, mip).r;
  return (height - (1.0 - ray.planeDepth + climb)) / (0.03 + 0.6 * climb);
}

// The share of a light that reaches the surface at `ray.uv` and `ray.planeDepth`, along a ray that comes from it.
// Reads grow sparser and coarser with distance. The share of ground in shadow differs from one mip to the next, so
// `lot`, from 0 to 1, shares pixels out between two.
fn reliefLight(ray: ReliefRay, lot: f32) -> f32 {
  const kAlong = vec4f(0.17, 0.41, 0.66, 0.93);
  let spacing = 0.1 * length(ray.travel) * ray.planeDepth * groundLayers.tracing.mapSize;
  let mips = max(vec4f(ray.mip), log2(spacing) + 0.5 + log2(kAlong)) + (lot - 0.5);
  return 1.0 - saturate(max(max(reliefBlocking(ray, kAlong.x, mips.x), reliefBlocking(ray, kAlong.y, mips.y)),
                            max(reliefBlocking(ray, kAlong.z, mips.z), reliefBlocking(ray, kAlong.w, mips.w))));
}

// The share of the relief that is traced at this cosine between the view and the normal: all of it to 85 degrees,
// none from 89.
fn grazingFade(cosine: f32) -> f32 {
  return saturate((cosine - 0.0175) / 0.0697);
}

// The unit normal's parts across the map and down it, from `groundShapeAt`.
fn reliefTilt(shape: vec4f) -> vec2f {
  return (shape.zw * 255.0 - 128.0) / 127.0;
}
