// The twins of world/ground/tiling.h.
#include "core/hash.wgsl"
#include "core/math.wgsl"

struct GroundChoice {
  ids: vec3u,
  weights: vec3f,
}

fn onlyChoice() -> GroundChoice {
  return GroundChoice(vec3u(), vec3f(1.0, 0.0, 0.0));
}

fn offerChoice(choice: GroundChoice, id: u32, weight: f32) -> GroundChoice {
  let beats = vec3f(weight) > choice.weights;
  let pushed = vec3<bool>(false, beats.xy);
  return GroundChoice(select(select(choice.ids, vec3u(id), beats), choice.ids.xxy, pushed),
                      select(select(choice.weights, vec3f(weight), beats), choice.weights.xxy, pushed));
}

// With the heaviest alternative weighing `share`.
fn scaledChoice(choice: GroundChoice, share: f32) -> GroundChoice {
  return GroundChoice(choice.ids, choice.weights * (share / choice.weights.x));
}

// Drops the heaviest alternative.
fn remainingChoice(choice: GroundChoice) -> GroundChoice {
  return GroundChoice(choice.ids.yzz, vec3f(choice.weights.yz, 0.0));
}

fn chooseProjections(normal: vec3f) -> GroundChoice {
  let steep = saturate((0.84 - abs(normal.y)) / 0.025);
  if steep == 0.0 { return onlyChoice(); }
  // An overhang takes the plane of the slope that it is parallel to.
  let facing = select(normal.xz, -normal.xz, normal.y < -0.05);
  let eighths = atan2(facing.x, facing.y) * (4.0 / kPi) + 8.0;
  let second = saturate((fract(eighths) - 0.5) * 6.0 + 0.5);
  let first = u32(eighths);
  let above = GroundChoice(vec3u(), vec3f(1.0 - steep, 0.0, 0.0));
  let choice = offerChoice(above, 1u + (first & 7u), steep * (1.0 - second));
  return offerChoice(choice, 1u + ((first + 1u) & 7u), steep * second);
}

const kPatchesPerRepeat = 2;

fn choosePatches(within: vec2f) -> GroundChoice {
  let larger = max(within.x, within.y);
  let smaller = min(within.x, within.y);
  let nearness = vec3f(1.0 - larger, larger - smaller, smaller);
  let weights = saturate(1.0 + 4.0 * (nearness - max(nearness.x, max(nearness.y, nearness.z))));
  let first = GroundChoice(vec3u(), vec3f(weights.x, 0.0, 0.0));
  return offerChoice(offerChoice(first, select(2u, 1u, within.x > within.y), weights.y), 3u, weights.z);
}

struct GroundPatch {
  uv: vec2f,
  turn: vec2f,
}

fn groundPatch(point: vec2i, steep: bool) -> GroundPatch {
  let random = floatsOfBits((vec4u(hashCell(point, 0u)) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) * (1.0 / 255.0);
  return GroundPatch(random.xy, normalize((random.zw - 0.5) * vec2f(1.0, select(1.0, 0.3, steep))));
}

const kFaintestShare = 0.15;

fn heightBlendWeight(share: f32, heightAboveMean: f32) -> f32 {
  let excess = share - kFaintestShare;
  return excess * excess * exp2(12.0 * heightAboveMean);
}

fn cragStrength(normal: vec3f, eyeDistance: f32, layers: GroundChoice, projections: GroundChoice) -> f32 {
  let steep = saturate((0.96 - normal.y) * 8.0);
  let unmixed = (layers.weights.x - layers.weights.y) * (projections.weights.x - projections.weights.y);
  return min(eyeDistance / 80.0, 1.0) * steep * unmixed;
}
