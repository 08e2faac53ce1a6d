// Encodes BC7, in its three modes that have no partitions: 6 puts all channels on one line, and 4 and 5 give one
// channel a line of its own. The mode is chosen from a block's covariance, so that only one is fitted.
#include "gpu/compression/block.wgsl"

var<storage, read_write> encodedBlocks: array<vec4u>;

struct Mode {
  number: u32,
  // For the shared line and then for the lone channel's: the bits of a texel's place, and of an end.
  bits: vec2u,
  endBits: vec2u,
  // 1 for the lone channel.
  lone: vec4f,
  error: f32,
}

fn splitMode(block: Block, lone: vec4f, axis: Axis, number: u32, bits: vec2u, endBits: vec2u) -> Mode {
  let loneAxis = Axis(lone, dot(block.covariance * lone, lone * block.channels), 0.0);
  return Mode(number, bits, endBits, lone,
              expectedError(axis, block.channels * (1.0 - lone), bits.x, f32(endBits.x)) +
              expectedError(loneAxis, block.channels * lone, bits.y, f32(endBits.y)));
}

fn betterMode(a: Mode, b: Mode) -> Mode {
  if b.error < a.error { return b; }
  return a;
}

fn chooseMode(block: Block) -> Mode {
  let whole = mainAxis(block, vec4f(1.0));
  var best = Mode(6u, vec2u(4u, 0u), vec2u(7u, 0u), vec4f(),
                  select(expectedError(whole, block.channels, 4u, 7.3), 1e30, block.cutOut));
  for (var channel = select(0u, 3u, block.cutOut); channel < 4u; channel++) {
    let lone = vec4f(vec4u(0u, 1u, 2u, 3u) == vec4u(channel));
    let axis = mainAxis(block, 1.0 - lone);
    best = betterMode(best, splitMode(block, lone, axis, 5u, vec2u(2u, 2u), vec2u(7u, 8u)));
    best = betterMode(best, splitMode(block, lone, axis, 4u, vec2u(2u, 3u), vec2u(5u, 6u)));
    best = betterMode(best, splitMode(block, lone, axis, 4u, vec2u(3u, 2u), vec2u(5u, 6u)));
  }
  return best;
}

// The nearest value that an end can have. Those of mode 6 have an eighth bit, which the channels share.
fn roundedEnd(end: vec4f, weights: vec4f, endBits: u32, mode: u32) -> vec4f {
  let value = clamp(end, vec4f(0.0), vec4f(255.0));
  let even = 2.0 * min(round(value / 2.0), vec4f(127.0));
  let odd = 2.0 * min(floor(value / 2.0), vec4f(127.0)) + 1.0;
  if mode == 6u {
    let oddIsNearer = dot(weights, (odd - value) * (odd - value)) < dot(weights, (even - value) * (even - value));
    return select(even, odd, oddIsNearer || encoding.alphaIsCoverage != 0u);
  }
  let levels = f32(1u << endBits);
  // A decoder fills the low bits with the high ones.
  return floor(round(value * ((levels - 1.0) / 255.0)) * (256.0 / levels) * (1.0 + 1.0 / levels));
}

struct FittedLine {
  low: vec4u,
  high: vec4u,
  places: vec2u,
}

// `part` is 0 for the shared line, and 1 for the lone channel's.
fn fitLine(block: Block, mode: Mode, part: u32) -> FittedLine {
  let mask = select(1.0 - mode.lone, mode.lone, part == 1u);
  let weights = block.channels * mask;
  let bits = mode.bits[part];
  let endBits = mode.endBits[part];
  let coverage = block.cutOut && part == 1u;
  var line = Line(vec4f(block.alphaRange.x), vec4f(block.alphaRange.y));
  if !coverage { line = lineAlong(block, mainAxis(block, mask)); }
  for (var refinement = 0; refinement < 2; refinement++) {
    let sums = endEquations(line, weights, f32((1u << bits) - 1u), coverage);
    line.low = roundedEnd(select(bestLow(sums), vec4f(0.0), coverage && block.alphaRange.x == 0.0), weights, endBits, mode.number);
    line.high = roundedEnd(select(bestHigh(sums, line.low), vec4f(255.0), coverage && block.alphaRange.y == 255.0),
                           weights, endBits, mode.number);
  }
  let places = placesOn(line, weights, bits);
  // The top bit of the first place is not stored, so it must be zero.
  if ((places.x >> (bits - 1u)) & 1u) == 0u { return FittedLine(vec4u(line.low), vec4u(line.high), places); }
  return FittedLine(vec4u(line.high), vec4u(line.low), places ^ vec2u(0xffffffffu >> (32u - 8u * bits)));
}

var<private> written: vec4u;
var<private> writtenBits: u32;

fn put(value: u32, bits: u32) {
  let word = vec4u(writtenBits >> 5u);
  let shift = writtenBits & 31u;
  written |= select(vec4u(), vec4u(value << shift), word == vec4u(0u, 1u, 2u, 3u));
  written |= select(vec4u(), vec4u((value >> 1u) >> (31u - shift)), word + 1u == vec4u(0u, 1u, 2u, 3u));
  writtenBits += bits;
}

fn putEnds(low: u32, high: u32, bits: u32) {
  put((low >> (8u - bits)) | ((high >> (8u - bits)) << bits), 2u * bits);
}

fn putPlaces(places: vec2u, bits: u32) {
  put((places.x & ((1u << bits) - 1u)) | ((places.x >> bits) << (bits - 1u)), 8u * bits - 1u);
  put(places.y, 8u * bits);
}

fn putWhole(line: FittedLine) {
  for (var channel = 0; channel < 4; channel++) { putEnds(line.low[channel], line.high[channel], 7u); }
  put((line.low.x & 1u) | ((line.high.x & 1u) << 1u), 2u);
  putPlaces(line.places, 4u);
}

// The lone channel is stored as alpha, and alpha in its place.
fn putSplit(mode: Mode, joint: FittedLine, own: FittedLine) {
  let lone = vec4u(mode.lone);
  put(dot(lone, vec4u(1u, 2u, 3u, 0u)), 2u);
  let swapped = mode.bits.x == 3u;
  if mode.number == 4u { put(u32(swapped), 1u); }
  let low = select(joint.low, joint.low.aaaa, lone == vec4u(1u));
  let high = select(joint.high, joint.high.aaaa, lone == vec4u(1u));
  for (var channel = 0; channel < 3; channel++) { putEnds(low[channel], high[channel], mode.endBits.x); }
  putEnds(dot(own.low, lone), dot(own.high, lone), mode.endBits.y);
  putPlaces(select(joint.places, own.places, swapped), 2u);
  putPlaces(select(own.places, joint.places, swapped), max(mode.bits.x, mode.bits.y));
}

@compute @workgroup_size(8, 8)
fn encodeBlocks(@builtin(global_invocation_id) id: vec3u) {
  if any(4u * id.xy >= textureDimensions(plainPicture)) { return; }
  let block = loadBlock(id.xy);
  let mode = chooseMode(block);
  let joint = fitLine(block, mode, 0u);
  put(1u << mode.number, mode.number + 1u);
  if mode.number == 6u { putWhole(joint); } else { putSplit(mode, joint, fitLine(block, mode, 1u)); }
  encodedBlocks[id.y * encoding.blocksPerRow + id.x] = written;
}
