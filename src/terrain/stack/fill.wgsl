#include "terrain/stack/stack.wgsl"
#include "world/detail.wgsl"

// Each workgroup fills one block of one level, from the level's tile and from the coarser level before it.

var<uniform> stackFill: StackFill;
var<storage> stackBlocks: array<StackBlock>;
var<storage> stackTiles: array<f32>;
var<storage, read_write> filledHeights: array<f32>;
var filledNormals: texture_storage_2d<rgba8snorm, write>;
var filledPaint: texture_storage_2d<rgba8unorm, write>;
var coarserLayer: texture_2d<f32>;
var groundSampler: sampler;

struct FilledTexel {
  at: vec2i,
  tileStart: u32,
  share: f32,
}

fn filledTexel(group: vec3u, local: vec3u) -> FilledTexel {
  let block = stackBlocks[stackFill.firstBlock + group.x];
  return FilledTexel(block.at * 16 + vec2i(local.xy), block.tileStart, block.share);
}

fn tileValue(texel: FilledTexel, channel: i32) -> f32 {
  let cells = stackFill.tileCells;
  let tile = clamp(texel.at >> vec2u(countTrailingZeros(u32(cells))), vec2i(0), stackFill.lastTile);
  let at = clamp(texel.at - tile * cells + 1, vec2i(0), vec2i(cells + 2));
  return stackTiles[texel.tileStart + u32((channel * (cells + 3) + at.y) * (cells + 3) + at.x)];
}

fn catmullRomWeights(t: f32) -> vec4f {
  return ((vec4f(-0.5, 1.5, -1.5, 0.5) * t + vec4f(1.0, -2.5, 2.0, -0.5)) * t + vec4f(-0.5, 0.0, 0.5, 0.0)) * t +
         vec4f(0.0, 1.0, 0.0, 0.0);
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

// The surface through the source level's samples, at a texel of a level that is `finer` levels finer.
fn smoothedSource(texel: vec2i, finer: u32) -> f32 {
  let cell = clamp(texel >> vec2u(finer), vec2i(0), stackFill.sourceCells - 1);
  let fraction = min(vec2f(texel - (cell << vec2u(finer))) / f32(1u << finer), vec2f(2.0));
  let base = sourceHeight(cell);
  let rows = mat4x4f(sourceRow(cell, -1) - base, sourceRow(cell, 0) - base, sourceRow(cell, 1) - base,
                     sourceRow(cell, 2) - base);
  let columns = rows * catmullRomWeights(fraction.y);
  let across = catmullRomWeights(fraction.x);
  var height = dot(columns, across);
#if TERRAIN_DETAIL
  let perCell = vec2f(dot(columns, catmullRomSlopes(fraction.x)), dot(rows * catmullRomSlopes(fraction.y), across));
  height += detailAt(cell, fraction, perCell / stackFill.spacing, stackFill.spacing, stackFill.detailStrength,
                     stackFill.detailOctaves);
#endif
  return base + height;
}

@compute @workgroup_size(16, 16)
fn fillHeights(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let texel = filledTexel(group, local);
  if texel.share < 0.0 { return; }
  var height = 0.0;
  if texel.share < 1.0 { height = smoothedSource(texel.at, u32(max(-stackFill.level, 1))) * (1.0 - texel.share); }
  if texel.share > 0.0 { height += tileValue(texel, 0) * texel.share; }
  filledHeights[stackIndex(stackFill.own, texel.at)] = height;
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
  let own = foldedFromGradient(rise / (stackFill.spacing * exp2(f32(stackFill.level + 1))));
  let coarser = select(own, coarserTexel(at).xy, stackFill.hasCoarserLayer != 0u);
  textureStore(filledNormals, at & (vec2i(textureDimensions(filledNormals)) - 1), vec4f(own, coarser));
}

@compute @workgroup_size(16, 16)
fn fillPaint(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let texel = filledTexel(group, local);
  if texel.share < 0.0 { return; }
  var own = vec4f(0.0);
  if texel.share > 0.0 {
    for (var i = 0; i < stackFill.channels; i++) { own[i] = tileValue(texel, stackFill.firstChannel + i); }
  }
  let paint = mix(coarserTexel(texel.at), own, texel.share);
  textureStore(filledPaint, texel.at & (vec2i(textureDimensions(filledPaint)) - 1), paint);
}
