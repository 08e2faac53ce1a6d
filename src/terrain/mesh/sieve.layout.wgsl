// The skyline has this many rows, each a step further from the eye than the last.
const kSkylineRows: u32 = 128;
// So many of the lines across a patch raise it. They hide nearly as much as all would.
const kSkylineLines: u32 = 4;
const kPatchesPerBatch: u32 = 32;
const kMostBatches: u32 = 1024;

struct Sieve {
  // From a vertex's clip x, y and w to the view of an upright camera with the same heading: x / z is a column of the
  // skyline, y / z an elevation in sixteenths of a pixel, and z the horizontal distance ahead.
  uprightFromClip: mat4x4f,
  // Zero where hills cannot be trusted to hide what is behind them.
  columns: u32,
}
