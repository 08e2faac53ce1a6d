// The edits near the eye lie in one buffer, addressed in words or in quads of four. Address zero stands for nothing.
//
// It starts with a table for each level of the stack, from the finest, which wraps around. A tile's entry is a quad:
//   x  the address of the tile
//   y  a bit for each level whose tile over it has heights or plants, and z the same for paint
//   w  the address of its features, over kShapeShiftBits that give the levels from a cell to a square of their grid
// A tile is two quads, for its own sheet and its finer one: the addresses of lift, levelling, paint and plants.
const kEditTableSide: i32 = 64;
// Among the levels' bits: the finest of them also applies its finer sheet.
const kAppliesFiner: u32 = 0x80000000;

// Sowing is stored as the root of its share of this rate.
const kMostSowing: f32 = 8;

const kShapeIsGraded: u32 = 1;

// A grid over a tile's features lists the segments of roads, the lakes and the segments of rivers that reach into each
// of its squares, so that a pixel tries few or none. A square is a quad of the addresses that part those three lists.
// An entry is a quad: the shape, its order, its half width, and the segment's first point. In place of a half width,
// a lake has how far all of the square lies outside it, or inside if negative; or zero near its shore.
//
// There are two grids. The first has only the segments that can be the nearest of their line to a place in the square,
// up to kFarthestSought metres from their edge. The second, for heights, has all whose banks reach the square.
const kShapeGridSide: u32 = 8;
const kFarthestSought: f32 = 3.5;
const kShapeShiftBits: u32 = 5;

// How to find a place in cells of the stack's finest level.
struct EditFrame {
  eyeCell: vec2i,
  eyeFraction: vec2f,
  cellSize: vec2f,
  lastCell: vec2i,
}
