// A block of 4 x 4 texels as points of four dimensions, and the lines that stand in for them. Values run to 255.
#include "gpu/compression/encoding.layout.wgsl"

var<uniform> encoding: BlockEncoding;
var plainPicture: texture_2d<f32>;
var shownTexels: texture_2d<f32>;

var<private> texels: array<vec4f, 16>;
var<private> texelWeights: array<f32, 16>;

// A texel that does not show is still filtered with its neighbours.
const kLeastTexelWeight = 0.03;

struct Block {
  mean: vec4f,
  covariance: mat4x4f,
  // What a squared error in each channel counts for, in a mean texel.
  channels: vec4f,
  // Alpha is coverage, and not all of it is whole. It then has a line of its own, on which all texels count alike.
  cutOut: bool,
  alphaRange: vec2f,
}

fn loadBlock(place: vec2u) -> Block {
  let last = textureDimensions(plainPicture) - 1u;
  var sum = vec4f();
  var weights = 0.0;
  var alphaRange = vec2f(255.0, 0.0);
  var alphaMoments = vec2f();
  for (var i = 0u; i < 16u; i++) {
    let at = min(4u * place + vec2u(i & 3u, i >> 2u), last);
    let texel = round(255.0 * textureLoad(plainPicture, at, 0));
    let weight = select(1.0, max(textureLoad(shownTexels, at, 0).a, kLeastTexelWeight), encoding.weighted != 0u);
    texels[i] = texel;
    texelWeights[i] = weight;
    sum += weight * texel;
    weights += weight;
    alphaRange = vec2f(min(alphaRange.x, texel.a), max(alphaRange.y, texel.a));
    alphaMoments += vec2f(texel.a, texel.a * texel.a) / 16.0;
  }
  var block = Block(sum / weights, mat4x4f(), encoding.channels * (weights / 16.0),
                    encoding.alphaIsCoverage != 0u && alphaRange.x < 255.0, alphaRange);
  for (var i = 0u; i < 16u; i++) {
    let apart = texels[i] - block.mean;
    let share = apart * (texelWeights[i] / weights);
    block.covariance += mat4x4f(apart * share.x, apart * share.y, apart * share.z, apart * share.w);
  }
  if block.cutOut {
    block.channels.a = encoding.channels.a;
    block.covariance[3].a = max(alphaMoments.y - alphaMoments.x * alphaMoments.x, 0.0);
  }
  return block;
}

// The direction in which some of a block's channels vary most, and the weighted variance along it and across it.
struct Axis {
  direction: vec4f,
  along: f32,
  across: f32,
}

// `mask` is 1 for the channels to consider. By power iteration, from the channel that varies most.
fn mainAxis(block: Block, mask: vec4f) -> Axis {
  let weights = block.channels * mask;
  let c = block.covariance;
  let variances = vec4f(c[0].x, c[1].y, c[2].z, c[3].w) * weights;
  let most = max(max(variances.x, variances.y), max(variances.z, variances.w));
  // Unequal, or channels that mirror each other would cancel.
  var direction = step(vec4f(most), variances) * vec4f(1.0, 0.45, 0.2, 0.09) * mask;
  var along = 0.0;
  for (var i = 0; i < 4; i++) {
    direction = c * (direction * weights) * mask;
    along = sqrt(dot(direction * weights, direction));
    direction /= max(along, 1e-6);
  }
  return Axis(direction, along, max(dot(variances, vec4f(1.0)) - along, 0.0));
}

fn onlyChannel(channel: u32) -> vec4f {
  return vec4f(vec4u(0u, 1u, 2u, 3u) == vec4u(channel));
}

fn loneAxis(block: Block, lone: vec4f) -> Axis {
  return Axis(lone, dot(block.covariance * lone, lone * block.channels), 0.0);
}

// The mean squared error that is left by places of `bits` bits on an axis, between ends of `endBits`.
fn expectedError(axis: Axis, weights: vec4f, bits: u32, endBits: f32) -> f32 {
  let steps = f32((1u << bits) - 1u);
  let endStep = exp2(8.0 - endBits);
  return axis.across + axis.along * 0.8 / (steps * steps + 2.0) + dot(weights, vec4f(endStep * endStep / 24.0));
}

struct Line {
  low: vec4f,
  high: vec4f,
}

fn lineAlong(block: Block, axis: Axis) -> Line {
  var reach = vec2f();
  for (var i = 0u; i < 16u; i++) {
    let along = dot((texels[i] - block.mean) * block.channels, axis.direction);
    reach = vec2f(min(reach.x, along), max(reach.y, along));
  }
  return Line(block.mean + axis.direction * reach.x, block.mean + axis.direction * reach.y);
}

// What a texel's difference from a line's low end is multiplied by, to give its place among `steps` steps.
fn stepsPerValue(line: Line, weights: vec4f, steps: f32) -> vec4f {
  let span = line.high - line.low;
  return span * weights * (steps / max(dot(span * weights, span), 1e-6));
}

// The normal equations for the two ends that suit the texels best, at their nearest places on a line.
struct EndEquations {
  // The sums of (1 - t)^2, t (1 - t) and t^2.
  shares: vec3f,
  low: vec4f,
  high: vec4f,
}

fn endEquations(line: Line, weights: vec4f, steps: f32, evenly: bool) -> EndEquations {
  // A slight pull towards the present ends decides where all texels take one place.
  const kPull = 1e-3;
  var sums = EndEquations(vec3f(kPull, 0.0, kPull), kPull * line.low, kPull * line.high);
  let scale = stepsPerValue(line, weights, steps);
  for (var i = 0u; i < 16u; i++) {
    let t = clamp(round(dot(texels[i] - line.low, scale)), 0.0, steps) / steps;
    let share = vec2f(1.0 - t, t) * select(texelWeights[i], 1.0, evenly);
    sums.shares += share.xxy * vec3f(1.0 - t, t, t);
    sums.low += share.x * texels[i];
    sums.high += share.y * texels[i];
  }
  return sums;
}

fn bestLow(sums: EndEquations) -> vec4f {
  return (sums.low * sums.shares.z - sums.high * sums.shares.y) / (sums.shares.x * sums.shares.z - sums.shares.y * sums.shares.y);
}

// It makes up for the rounding of the low end.
fn bestHigh(sums: EndEquations, low: vec4f) -> vec4f {
  return (sums.high - low * sums.shares.y) / sums.shares.z;
}

// Each texel's nearest place on a line, of `bits` bits: those of the first eight, and of the rest.
fn placesOn(line: Line, weights: vec4f, bits: u32) -> vec2u {
  let steps = f32((1u << bits) - 1u);
  let scale = stepsPerValue(line, weights, steps);
  var places = vec2u();
  for (var i = 0u; i < 8u; i++) {
    let along = vec2f(dot(texels[i] - line.low, scale), dot(texels[i + 8u] - line.low, scale));
    places |= vec2u(clamp(round(along), vec2f(0.0), vec2f(steps))) << vec2u(i * bits);
  }
  return places;
}

struct FittedLine {
  line: Line,
  places: vec2u,
}

// Fits the channels of `mask`. The encoder defines `roundedEnd`, the nearest value that an end of `endBits` can have.
fn fitLine(block: Block, mask: vec4f, bits: u32, endBits: u32) -> FittedLine {
  let weights = block.channels * mask;
  let coverage = block.cutOut && mask.a == 1.0;
  var line = Line(vec4f(block.alphaRange.x), vec4f(block.alphaRange.y));
  if !coverage { line = lineAlong(block, mainAxis(block, mask)); }
  for (var refinement = 0; refinement < 2; refinement++) {
    let sums = endEquations(line, weights, f32((1u << bits) - 1u), coverage);
    line.low = roundedEnd(select(bestLow(sums), vec4f(0.0), coverage && block.alphaRange.x == 0.0), weights, endBits);
    line.high = roundedEnd(select(bestHigh(sums, line.low), vec4f(255.0), coverage && block.alphaRange.y == 255.0), weights, endBits);
  }
  return FittedLine(line, placesOn(line, weights, bits));
}

// The same texels, from the line's other end.
fn reversed(fit: FittedLine, bits: u32) -> FittedLine {
  return FittedLine(Line(fit.line.high, fit.line.low), fit.places ^ vec2u(0xffffffffu >> (32u - 8u * bits)));
}
