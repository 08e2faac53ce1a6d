// Encodes BC7, in its three modes that have no partitions: 6 puts all channels on one line, and 4 and 5 give one
// channel a line of its own. The mode is chosen from a block's covariance, so that only one is fitted.
#include "gpu/compression/bits.wgsl"

// Stands for their seven bits, and an eighth that the channels share.
const kEndsOfMode6 = 0u;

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
  return Mode(number, bits, endBits, lone,
              expectedError(axis, block.channels * (1.0 - lone), bits.x, f32(endBits.x)) +
              expectedError(loneAxis(block, lone), block.channels * lone, bits.y, f32(endBits.y)));
}

fn betterMode(a: Mode, b: Mode) -> Mode {
  if b.error < a.error { return b; }
  return a;
}

fn chooseMode(block: Block) -> Mode {
  let whole = mainAxis(block, vec4f(1.0));
  var best = Mode(6u, vec2u(4u, 0u), vec2u(kEndsOfMode6, 0u), vec4f(),
                  select(expectedError(whole, block.channels, 4u, 7.3), 1e30, block.cutOut));
  for (var channel = select(0u, 3u, block.cutOut); channel < 4u; channel++) {
    let lone = onlyChannel(channel);
    let axis = mainAxis(block, 1.0 - lone);
    best = betterMode(best, splitMode(block, lone, axis, 5u, vec2u(2u, 2u), vec2u(7u, 8u)));
    best = betterMode(best, splitMode(block, lone, axis, 4u, vec2u(2u, 3u), vec2u(5u, 6u)));
    best = betterMode(best, splitMode(block, lone, axis, 4u, vec2u(3u, 2u), vec2u(5u, 6u)));
  }
  return best;
}

fn roundedEnd(end: vec4f, weights: vec4f, endBits: u32) -> vec4f {
  let value = clamp(end, vec4f(0.0), vec4f(255.0));
  let even = 2.0 * min(round(value / 2.0), vec4f(127.0));
  let odd = 2.0 * min(floor(value / 2.0), vec4f(127.0)) + 1.0;
  if endBits == kEndsOfMode6 {
    let oddIsNearer = dot(weights, (odd - value) * (odd - value)) < dot(weights, (even - value) * (even - value));
    return select(even, odd, oddIsNearer || encoding.alphaIsCoverage != 0u);
  }
  let levels = f32(1u << endBits);
  // A decoder fills the low bits with the high ones.
  return floor(round(value * ((levels - 1.0) / 255.0)) * (256.0 / levels) * (1.0 + 1.0 / levels));
}

// The top bit of the first place is not stored, so it must be zero.
fn anchored(fit: FittedLine, bits: u32) -> FittedLine {
  if ((fit.places.x >> (bits - 1u)) & 1u) == 0u { return fit; }
  return reversed(fit, bits);
}

fn putEnds(low: f32, high: f32, bits: u32) {
  put((u32(low) >> (8u - bits)) | ((u32(high) >> (8u - bits)) << bits), 2u * bits);
}

fn putPlaces(places: vec2u, bits: u32) {
  put((places.x & ((1u << bits) - 1u)) | ((places.x >> bits) << (bits - 1u)), 8u * bits - 1u);
  put(places.y, 8u * bits);
}

fn putWhole(fit: FittedLine) {
  for (var channel = 0; channel < 4; channel++) { putEnds(fit.line.low[channel], fit.line.high[channel], 7u); }
  put((u32(fit.line.low.x) & 1u) | ((u32(fit.line.high.x) & 1u) << 1u), 2u);
  putPlaces(fit.places, 4u);
}

// The lone channel is stored as alpha, and alpha in its place.
fn putSplit(mode: Mode, joint: FittedLine, own: FittedLine) {
  put(dot(vec4u(mode.lone), vec4u(1u, 2u, 3u, 0u)), 2u);
  let swapped = mode.bits.x == 3u;
  if mode.number == 4u { put(u32(swapped), 1u); }
  let low = mix(joint.line.low, joint.line.low.aaaa, mode.lone);
  let high = mix(joint.line.high, joint.line.high.aaaa, mode.lone);
  for (var channel = 0; channel < 3; channel++) { putEnds(low[channel], high[channel], mode.endBits.x); }
  putEnds(dot(own.line.low, mode.lone), dot(own.line.high, mode.lone), mode.endBits.y);
  putPlaces(select(joint.places, own.places, swapped), 2u);
  putPlaces(select(own.places, joint.places, swapped), max(mode.bits.x, mode.bits.y));
}

@compute @workgroup_size(8, 8)
fn encodeBlocks(@builtin(global_invocation_id) id: vec3u) {
  if any(4u * id.xy >= textureDimensions(plainPicture)) { return; }
  let block = loadBlock(id.xy);
  let mode = chooseMode(block);
  let joint = anchored(fitLine(block, 1.0 - mode.lone, mode.bits.x, mode.endBits.x), mode.bits.x);
  put(1u << mode.number, mode.number + 1u);
  if mode.number == 6u {
    putWhole(joint);
  } else {
    putSplit(mode, joint, anchored(fitLine(block, mode.lone, mode.bits.y, mode.endBits.y), mode.bits.y));
  }
  storeBlock(id.xy);
}
