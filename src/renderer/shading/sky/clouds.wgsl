// Each frame marches one ray for four texels of the clouds' picture, and gathers the rest from the frames before.
#include "lighting/sky/clouds.wgsl"
#include "renderer/picture/resampling.wgsl"
#include "renderer/shading/buffers.wgsl"

var<uniform> cloudRound: CloudRound;
var clearSky: texture_2d<f32>;
var marchedClouds: texture_2d_array<f32>;
var cloudsBefore: texture_2d<f32>;
var cloudSpansBefore: texture_2d<f32>;

struct CloudTexel {
  @location(0) color: vec4f,
  // Clouds.span, and then how many rays it is the mean of. With none, all is zero.
  @location(1) span: vec4f,
}

// The centre of the texel that this frame marches, within its block of four.
fn marchedPlace() -> vec2f {
  let turn = cloudRound.turn;
  return select(vec2f(vec2u(turn, turn ^ (turn >> 1u)) & vec2u(1u)) + 0.5, vec2f(1.0), turn == 0u);
}

// Where the backdrop shows in a block or next to it.
fn skyShowsNear(block: vec2f) -> bool {
  var shown = 0.0;
  for (var i = 0u; i < 4u; i++) {
    let texel = 2.0 * vec2f(vec2u(i & 1u, i >> 1u)) + 2.0 * block;
    shown += textureSampleLevel(clearSky, lightSampler, texel * shading.softPixels * shading.softPerPixel, 0.0).a;
  }
  return shown > 0.0;
}

@fragment
fn marchClouds(@builtin(position) at: vec4f) -> CloudTexel {
  let block = floor(at.xy);
  let point = (2.0 * block + marchedPlace()) * shading.softPixels;
  let ray = pixelRay(point);
  let entry = cloudLayerAlong(normalize(ray)).x;
  if entry > kFarthestCloud { return CloudTexel(vec4f(), vec4f(0.0, 0.0, 1.0, 0.0)); }
  var reach = kNever;
  if !skyShowsNear(block) {
    reach = length(ray) * alongOfDepth(farthestUnder(2.0 * at.xy * shading.softPixels, 3.0 * shading.softPixels));
  }
  if reach < entry { return CloudTexel(); }
  // Each texel comes round every fourth frame, and gets a well spread series of its own.
  let seed = cloudRound.turn;
  let jitter = fract(dot(block, kDitherSteps) + 0.618034 * f32((seed >> 2u) & 1023u) + 0.25 * f32(seed & 3u));
  let clouds = cloudsAlong(normalize(ray), reach, jitter);
  return CloudTexel(clouds.color, vec4f(clouds.span, 1.0, 0.0));
}

fn marchedAt(place: vec2f, layer: i32) -> vec4f {
  return textureSampleLevel(marchedClouds, lightSampler, place / vec2f(textureDimensions(marchedClouds)), layer, 0.0);
}

@fragment
fn gatherClouds(@builtin(position) at: vec4f) -> CloudTexel {
  const kMostRays = 8.0;
  let place = 0.5 * (at.xy - marchedPlace()) + 0.5;
  var span = marchedAt(place, 1);
  if span.z <= 0.0 { return CloudTexel(); }
  let color = marchedAt(place, 0) / span.z;
  span /= span.z;
  var low = color;
  var high = color;
  for (var i = 0u; i < 4u; i++) {
    let beside = marchedAt(floor(place - 0.5) + 2.0 * vec2f(vec2u(i & 1u, i >> 1u)), 0);
    low = min(low, beside);
    high = max(high, beside);
  }
  if high.a <= 0.0 { return CloudTexel(color, vec4f(0.0, 0.0, kMostRays, 0.0)); }

  let metres = select(1e4, 500.0 * (span.x + span.y) / color.a, color.a > 0.01);
  let position = normalize(pixelRay(at.xy * shading.softPixels + cloudRound.jitter)) * metres;
  let before = (cloudRound.previousFromWorld * vec4f(position - weather.cloudStep * vec3f(1.0, 0.0, 1.0), 1.0)).xyz;
  let seen = before.xy / before.z;
  let uv = seen * vec2f(view.size) * shading.softPerPixel;
  let weight = select(0.02, 1.0, all(abs(fract(place) - 0.5) < vec2f(0.01)));
  if cloudRound.recalls == 0u || before.z <= 0.0 || any(abs(seen - 0.5) > vec2f(0.5)) {
    return CloudTexel(color, vec4f(span.xy, weight, 0.0));
  }
  let pastSpan = textureSampleLevel(cloudSpansBefore, lightSampler, uv, 0.0);
  let past = sampleSharply(cloudsBefore, uv, vec2f(textureDimensions(cloudsBefore)), shading.softPixels * shading.softPerPixel).sharp;
  let kept = clamp(past, low - 0.3 * (high - low), min(high + 0.3 * (high - low), vec4f(2.0 * high.rgb, 1.0)));
  // Each resampling blurs a little, so a moving picture keeps fewer rays.
  let speed = distance(uv / shading.softPerPixel, at.xy * shading.softPixels);
  let rays = min(pastSpan.z, mix(kMostRays, 4.0, saturate(speed))) + weight;
  let pastOpacity = textureSampleLevel(cloudsBefore, lightSampler, uv, 0.0).a;
  let keptSpan = select(span.xy / max(color.a, 1e-4), pastSpan.xy / max(pastOpacity, 1e-4), pastOpacity > 1e-3) * kept.a;
  return CloudTexel(mix(kept, color, weight / rays), vec4f(mix(keptSpan, span.xy, weight / rays), rays, 0.0));
}
