// Encodes ASTC of 4 x 4 texels, with one partition, a weight for each texel and ends of RGBA. All channels share a line
// of 8 or 16 places, or one channel has a plane of its own and each line has 4.
#include "gpu/compression/bits.wgsl"

struct Mode {
  // The block's first 11 bits.
  code: u32,
  // Of a texel's place. What those leave gives each end a trit and `endBits` bits.
  bits: u32,
  endBits: u32,
  // 1 for the lone channel, if there is one. Where it has no plane of its own, the other channels are even.
  lone: vec4f,
  error: f32,
}

const kDirectRgba = 12u;
// A trit is worth this many bits.
const kTritBits = 1.585;
// An outline that is off shows more than a colour that is.
const kCoverageWeight = 2.0;

fn coverageError(block: Block, bits: u32) -> f32 {
  let spacing = max(block.alphaRange.y - block.alphaRange.x, 1.0) / f32((1u << bits) - 1u);
  var sum = 0.0;
  for (var i = 0u; i < 16u; i++) {
    let place = (texels[i].a - block.alphaRange.x) / spacing;
    sum += (place - round(place)) * (place - round(place));
  }
  return sum * spacing * spacing * (kCoverageWeight / 16.0) * block.channels.a;
}

// Four levels of coverage are few, so a block whose colour hardly varies gives up its colours' plane for more.
fn chooseCutOutMode(block: Block) -> Mode {
  let alpha = onlyChannel(3u);
  let colors = mainAxis(block, 1.0 - alpha);
  let dual = expectedError(colors, block.channels * (1.0 - alpha), 2u, 4.0 + kTritBits) + coverageError(block, 2u);
  let single = colors.along + colors.across + coverageError(block, 3u);
  if dual < single { return Mode(0x442u, 2u, 4u, alpha, dual); }
  return Mode(0x53u, 3u, 6u, alpha, single);
}

fn chooseMode(block: Block) -> Mode {
  if block.cutOut { return chooseCutOutMode(block); }
  let whole = mainAxis(block, vec4f(1.0));
  var best = Mode(0x53u, 3u, 6u, vec4f(), expectedError(whole, block.channels, 3u, 6.0 + kTritBits));
  let finer = expectedError(whole, block.channels, 4u, 4.0 + kTritBits);
  if finer < best.error { best = Mode(0x242u, 4u, 4u, vec4f(), finer); }
  for (var channel = 0u; channel < 4u; channel++) {
    let lone = onlyChannel(channel);
    let error = expectedError(mainAxis(block, 1.0 - lone), block.channels * (1.0 - lone), 2u, 4.0 + kTritBits) +
                expectedError(loneAxis(block, lone), block.channels * lone, 2u, 4.0 + kTritBits);
    if error < best.error { best = Mode(0x442u, 2u, 4u, lone, error); }
  }
  return best;
}

// The lowest bit of an end mirrors its value, the others count threes, and its trit ones.
struct EndDigits {
  trits: vec4u,
  bits: vec4u,
}

fn digitsOfEnd(end: vec4f, endBits: u32) -> EndDigits {
  let mirrored = end > vec4f(127.5);
  let value = max(select(end, 255.0 - end, mirrored), vec4f(0.0));
  // The values that an end can have are these steps apart, and rounded down.
  let ranks = (value + 0.33) * select(12.0 / 65.0, 0.75, endBits == 6u);
  let folded = min(vec4u(round(ranks)), vec4u((3u << (endBits - 1u)) - 1u));
  return EndDigits(folded % 3u, 2u * (folded / 3u) + vec4u(mirrored));
}

fn roundedEnd(end: vec4f, weights: vec4f, endBits: u32) -> vec4f {
  let digits = digitsOfEnd(end, endBits);
  let threes = digits.bits >> vec4u(1u);
  let value = select(digits.trits * 22u + threes * 65u, digits.trits * 5u + threes * 16u + threes / 16u, endBits == 6u) / 4u;
  return vec4f(select(value, 255u - value, (digits.bits & vec4u(1u)) == vec4u(1u)));
}

fn byteOfTrits(t: vec3u, fourth: u32, fifth: u32) -> u32 {
  var three = (t.z << 4u) | (t.y << 2u) | t.x;
  if t.z == 2u { three = select((t.y << 4u) | (t.x << 2u) | 3u, 12u | t.x, t.y == 2u); }
  if fifth < 2u { return (fifth << 7u) | (fourth << 5u) | three; }
  return select((fourth << 7u) | 96u | three, ((three >> 2u) << 5u) | 28u | (three & 3u), fourth == 2u);
}

// Five trits make a byte, whose parts follow the five values' bits.
fn putEnds(line: Line, endBits: u32) {
  let low = digitsOfEnd(line.low, endBits);
  let high = digitsOfEnd(line.high, endBits);
  let first = byteOfTrits(vec3u(low.trits.r, high.trits.r, low.trits.g), high.trits.g, low.trits.b);
  var trits = first | (byteOfTrits(vec3u(high.trits.b, low.trits.a, high.trits.a), 0u, 0u) << 8u);
  for (var i = 0u; i < 8u; i++) {
    let part = select(2u, 1u, i == 2u || i == 4u || i == 7u);
    put(select(low.bits, high.bits, i % 2u == 1u)[i / 2u] | (extractBits(trits, 0u, part) << endBits), endBits + part);
    trits >>= part;
  }
}

// Eight pairs of bits, each moved to the low half of four.
fn spreadPairs(pairs: vec2u) -> vec2u {
  let bytes = (pairs | (pairs << vec2u(8u))) & vec2u(0x00ff00ffu);
  let nibbles = (bytes | (bytes << vec2u(4u))) & vec2u(0x0f0f0f0fu);
  return (nibbles | (nibbles << vec2u(2u))) & vec2u(0x33333333u);
}

@compute @workgroup_size(8, 8)
fn encodeBlocks(@builtin(global_invocation_id) id: vec3u) {
  if any(4u * id.xy >= textureDimensions(plainPicture)) { return; }
  let block = loadBlock(id.xy);
  let mode = chooseMode(block);
  let dual = mode.bits == 2u;
  let mean = roundedEnd(block.mean, block.channels, mode.endBits);
  var fit = FittedLine(Line(mean, mean), vec2u());
  if dual || !block.cutOut { fit = fitLine(block, 1.0 - mode.lone, mode.bits, mode.endBits); }
  if dual || block.cutOut {
    let own = fitLine(block, mode.lone, mode.bits, mode.endBits);
    fit = FittedLine(Line(mix(fit.line.low, own.line.low, mode.lone), mix(fit.line.high, own.line.high, mode.lone)),
                     select(own.places, spreadPairs(fit.places) | (spreadPairs(own.places) << vec2u(2u)), dual));
  }
  // Ends in the other order would ask for blue contraction.
  if dot(fit.line.high.rgb - fit.line.low.rgb, vec3f(1.0)) < 0.0 { fit = reversed(fit, select(mode.bits, 4u, dual)); }
  put(mode.code | (kDirectRgba << 13u), 17u);
  putEnds(fit.line, mode.endBits);
  if dual { put(dot(vec4u(mode.lone), vec4u(0u, 1u, 2u, 3u)), 2u); }
  // Places are written from the top down.
  let places = select(fit.places, vec2u(fit.places.x | (fit.places.y << 24u), fit.places.y >> 8u), mode.bits == 3u);
  written |= vec4u(0u, 0u, reverseBits(places.yx));
  storeBlock(id.xy);
}
