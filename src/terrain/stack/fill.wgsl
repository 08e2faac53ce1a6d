#include "terrain/edits/inland_water.wgsl"
#include "world/detail.wgsl"

// Each workgroup fills one block of one level, from the level's tile and from the coarser level before it.

var<uniform> stackFill: StackFill;
var<storage> stackPieces: array<StackPiece>;
var<storage> stackKeptSamples: array<u32>;
var<storage> stackPassingSamples: array<u32>;
var<storage, read_write> filledHeights: array<f32>;
var filledNormals: texture_storage_2d<rgba8snorm, write>;
var filledPaint: texture_storage_2d<rgba8unorm, write>;
var coarserLayer: texture_2d<f32>;
var groundSampler: sampler;

struct FilledTexel {
  at: vec2i,
  piece: u32,
  share: f32,
}

fn filledTexel(group: vec3u, local: vec3u) -> FilledTexel {
  var range = stackFill.pieces;
  while range.y - range.x > 1u {
    let middle = (range.x + range.y) / 2u;
    range = select(vec2u(range.x, middle), vec2u(middle, range.y), stackPieces[middle].firstGroup <= group.x);
  }
  let piece = &stackPieces[range.x];
  let number = group.x - (*piece).firstGroup;
  let block = (*piece).firstBlock + vec2i(vec2u(number % (*piece).columns, number / (*piece).columns));
  return FilledTexel(block * 16 + vec2i(local.xy), range.x, (*piece).share);
}

fn tileWord(texel: FilledTexel) -> u32 {
  let cutting = stackPieces[texel.piece].cutting;
  let at = clamp(texel.at - cutting.origin, vec2i(0), cutting.size - 1);
  let index = cutting.start + u32((stackFill.channelGroup * cutting.size.y + at.y) * cutting.size.x + at.x);
  if cutting.kept != 0u { return stackKeptSamples[index]; }
  return stackPassingSamples[index];
}

fn catmullRomSlopes(t: f32) -> vec4f {
  return (vec4f(-1.5, 4.5, -4.5, 1.5) * t + vec4f(2.0, -5.0, 4.0, -1.0)) * t + vec4f(-0.5, 0.0, 0.5, 0.0);
}

fn sourceHeight(texel: vec2i) -> f32 {
  return filledHeights[stackIndex(stackFill.source, texel)];
}

fn sourceRow(cell: vec2i, y: i32) -> vec4f {
  return vec4f(sourceHeight(cell + vec2i(-1, y)), sourceHeight(cell + vec2i(0, y)), sourceHeight(cell + vec2i(1, y)),
               sourceHeight(cell + vec2i(2, y)));
}

// The source level's samples around a texel of a level that is `finer` levels finer, less the height of one of them.
struct SourcePatch {
  cell: vec2i,
  fraction: vec2f,
  base: f32,
  rows: mat4x4f,
}

fn sourcePatch(texel: vec2i, finer: u32) -> SourcePatch {
  let cell = clamp(texel >> vec2u(finer), vec2i(0), stackFill.sourceCells - 1);
  let base = sourceHeight(cell);
  return SourcePatch(cell, min(vec2f(texel - (cell << vec2u(finer))) / f32(1u << finer), vec2f(2.0)), base,
                     mat4x4f(sourceRow(cell, -1) - base, sourceRow(cell, 0) - base, sourceRow(cell, 1) - base, sourceRow(cell, 2) - base));
}

fn gradientOf(source: SourcePatch) -> vec2f {
  let at = source.fraction;
  return vec2f(dot(source.rows * catmullRomWeights(at.y), catmullRomSlopes(at.x)),
               dot(source.rows * catmullRomSlopes(at.y), catmullRomWeights(at.x))) / stackFill.spacing;
}

// The surface through those samples.
fn smoothedSource(source: SourcePatch) -> f32 {
  let rows = source.rows;
  let fraction = source.fraction;
  let base = source.base;
  let columns = rows * catmullRomWeights(fraction.y);
  let across = catmullRomWeights(fraction.x);
  var height = dot(columns, across);
#if TERRAIN_HELD_STEPS
  if stackFill.level < 0 { height += patchCorrection(rows, columns, across, fraction, stackFill.spacing); }
#endif
#if TERRAIN_SMOOTH_COAST
  if stackFill.level < 0 { height -= max(base + height, 0.0) * coastShare(rows, base, catmullRomWeights(fraction.y), across); }
#endif
#if TERRAIN_DETAIL
  height += detailAt(source.cell, fraction, gradientOf(source), stackFill.spacing, stackFill.detailStrength, stackFill.detailOctaves);
#endif
  return base + height;
}

@compute @workgroup_size(16, 16)
fn fillHeights(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let texel = filledTexel(group, local);
  var height = 0.0;
  if texel.share < 1.0 { height = smoothedSource(sourcePatch(texel.at, u32(max(-stackFill.level, 1)))) * (1.0 - texel.share); }
  if texel.share > 0.0 { height += bitcast<f32>(tileWord(texel)) * texel.share; }
  let index = stackIndex(stackFill.own, texel.at);
#if EDITS
  if stackFill.level >= 0 { filledHeights[index + stackFill.toUnedited] = height; }
  let edited = editsInCell(stackFill.edits, texel.at << vec2u(stackFill.shift), vec2f(), stackFill.shift);
  let shapes = banksOf(stackFill.edits, edited);
  let width = max(stackFill.spacing.x, stackFill.spacing.y) * exp2(f32(stackFill.level));
  height = heightWithAreas(shapes, heightWithStrokes(edited, height));
  height = heightWithRoads(shapes, heightWithWater(shapes, height, width), width);
#endif
  filledHeights[index] = height;
}

fn coarserTexel(texel: vec2i) -> vec4f {
  let side = vec2i(textureDimensions(coarserLayer));
  return textureSampleLevel(coarserLayer, groundSampler, (vec2f(texel & (2 * side - 1)) * 0.5 + 0.5) / vec2f(side), 0.0);
}

fn ownHeight(texel: vec2i) -> f32 {
  return filledHeights[stackIndex(stackFill.own, texel)];
}

// A texel holds its own normal and the coarser level's, so that one filtered read can blend between the two.
@compute @workgroup_size(16, 16)
fn fillNormals(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let at = filledTexel(group, local).at;
  let rise = vec2f(ownHeight(at + vec2i(1, 0)) - ownHeight(at - vec2i(1, 0)),
                   ownHeight(at + vec2i(0, 1)) - ownHeight(at - vec2i(0, 1)));
  var gradient = rise / (stackFill.spacing * exp2(f32(stackFill.level + 1)));
#if TERRAIN_RIBS
  if stackFill.ribOctaves > 0 {
    let source = sourcePatch(at, u32(-stackFill.level));
    let natural = gradientOf(source);
    // What an edit has levelled or banked stays as it was made.
    let untouched = saturate(2.0 - 8.0 * distance(gradient, natural) / (1.0 + length(natural)));
    gradient += detailAndSlopeAt(source.cell, source.fraction, natural, stackFill.spacing, untouched * stackFill.ribStrength, stackFill.ribOctaves).yz;
  }
#endif
  let own = foldedFromGradient(gradient);
  let coarser = select(own, coarserTexel(at).xy, stackFill.hasCoarserLayer != 0u);
  textureStore(filledNormals, at & (vec2i(textureDimensions(filledNormals)) - 1), vec4f(own, coarser));
}

@compute @workgroup_size(16, 16)
fn fillPaint(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let texel = filledTexel(group, local);
  var own = vec4f(0.0);
  if texel.share > 0.0 { own = unpack4x8unorm(tileWord(texel)); }
  let paint = mix(coarserTexel(texel.at), own, texel.share);
  textureStore(filledPaint, texel.at & (vec2i(textureDimensions(filledPaint)) - 1), paint);
}
