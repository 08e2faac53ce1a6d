const kDepthLevels: u32 = 3u;
// A texel of the first level spans this many pixels each way; each later level, four times as many.
const kDepthTexelPixels: u32 = 8u;

struct DepthLevels {
  // Columns, rows, and the first texel's place in the buffer.
  levels: array<vec4u, 3>,
  // The level being written.
  writing: u32,
}
