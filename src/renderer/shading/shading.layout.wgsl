// The haze and the sky are costly and have no sharp edges of their own, so they are drawn at a fraction of the
// picture's size. The sky's alpha is one where a texel was worked out, which is wherever it may show.
struct ShadingUniform {
  // From pixels to the texture coordinates of the haze's table, and of the sky's soft picture.
  hazePerPixel: vec2f,
  softPerPixel: vec2f,
  // The pixels that a texel of each spans.
  softPixels: vec2f,
  hazePixels: f32,
  // Where the near band ends.
  bandDepth: f32,
}
