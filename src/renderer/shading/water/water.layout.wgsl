// Water is drawn only in the square tiles of the picture that may show some.
const kWaterTilePixels: u32 = 16u;

// What water mirrors is drawn at a fraction of the picture's size. Its alpha is one where a texel was worked out, and
// fades as a river narrows to a thread.
struct WaterUniform {
  // The pixels that one of its texels spans, and from pixels to its texture coordinates.
  mirrorPixels: vec2f,
  mirrorPerPixel: vec2f,
}
