// What is costly and has no sharp edges of its own is drawn at a fraction of the picture's size, into the layers of one
// texture. Alpha is one where a texel was worked out, which is wherever it may show in one of its pixels. The
// mirror's fades as a river narrows to a thread.
const kBackdropLayer: u32 = 0u;
const kMirrorLayer: u32 = 1u;
// Only in a world with dry land. Every texel is worked out, and holds drynessAlong.
const kDrynessLayer: u32 = 2u;

struct ShadingUniform {
  // From positions relative to this frame's eye to the last frame's picture: (u, v, 1) times their distance.
  previousFromWorld: mat4x4f,
  // From pixels to the texture coordinates of the haze's table, and of the soft pictures.
  hazePerPixel: vec2f,
  softPerPixel: vec2f,
  // The pixels that a texel of each spans.
  softPixels: vec2f,
  hazePixels: f32,
  // Where the near band ends.
  bandDepth: f32,
}
