// The edits near the eye lie in one buffer, addressed in words or in quads of four. Address zero stands for nothing.
//
// It starts with a table for each level of the stack, from the finest, which wraps around. A tile's entry is a quad:
//   x  the address of the tile
//   y  a bit for each level whose tile over it has heights or plants, and z the same for paint
//   w  the address of its features
// A tile is two quads, for its own sheet and its finer one: the addresses of lift, levelling, paint and plants.
const kEditTableSide: i32 = 64;
// Among the levels' bits: the finest of them also applies its finer sheet.
const kAppliesFiner: u32 = 0x80000000;

// Sowing is stored as the root of its share of this rate.
const kMostSowing: f32 = 8;

const kShapeIsGraded: u32 = 1;

// How to find a place in cells of the stack's finest level.
struct EditFrame {
  eyeCell: vec2i,
  eyeFraction: vec2f,
  cellSize: vec2f,
  lastCell: vec2i,
}
