#include "terrain/edits/edits.layout.wgsl"

// A power of two, over twice the side of any window.
const kStackPeriod: i32 = 4096;

// One level's window.
struct StackLevel {
  // In texels, modulo kStackPeriod.
  eye: vec2f,
  // The last multiple of `side` before its first texel.
  origin: vec2i,
  // Where its heights begin in their buffer.
  start: u32,
  side: i32,
  unused: vec2i,
}

// How to find a place in a stack. Levels are numbered as in the pyramid, so those finer than the source are negative.
struct StackShape {
  // The grid's extent, from the eye.
  low: vec2f,
  high: vec2f,
  // Of level 0.
  cellsPerMetre: vec2f,
  // The share of a window's reach that one cell of its level takes; the narrow one is for levels without a texture.
  perReach: f32,
  perNarrowReach: f32,
  // The finest level that may be read, with a fraction while it gives way to the next.
  finest: f32,
  // The first level that holds the whole grid.
  whole: f32,
  // The levels that have a layer in the texture.
  firstLayered: f32,
  lastLayered: f32,
  // Level 0's place among the StackLevels.
  levelZero: i32,
  // Layers for each level.
  groups: i32,
  perTextureSide: f32,
  coarsest: f32,
}

struct GroundStacks {
  heights: StackShape,
  masks: StackShape,
  drape: StackShape,
  levels: array<StackLevel, 64>,
  edits: EditFrame,
  // Not zero while all of the ground has one height.
  level: u32,
  // See Climate::dryMask.
  dryMask: i32,
  // One if the normals have ribs, as all do but those of the finest level.
  ribs: f32,
}

// A rectangle of a tile's samples in the pool. Texels outside it take the nearest.
struct StackCutting {
  origin: vec2i,
  size: vec2i,
  start: u32,
  // It is among the kept samples, and not the passing ones.
  kept: u32,
}

// A rectangle of blocks, for one workgroup each to fill.
struct StackPiece {
  // Its origin is a texel of the level.
  cutting: StackCutting,
  firstBlock: vec2i,
  columns: u32,
  firstGroup: u32,
  // See Resident::share.
  share: f32,
}

struct StackFill {
  own: StackLevel,
  // The level that this one is made from: the next coarser, or level 0 for those finer than the source.
  source: StackLevel,
  edits: EditFrame,
  sourceCells: vec2i,
  spacing: vec2f,
  level: i32,
  // The first, and the one after the last.
  pieces: vec2u,
  channelGroup: i32,
  hasCoarserLayer: u32,
  detailStrength: f32,
  detailOctaves: i32,
  // The same, for normals alone.
  ribStrength: f32,
  ribOctaves: i32,
  // With edits: the levels above the finest, and how far after its heights those of the source alone lie.
  shift: u32,
  toUnedited: u32,
}
