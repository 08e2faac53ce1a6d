// The haze and the sky are costly and have no sharp edges of their own, so they are drawn at a fraction of the
// picture's size. The haze has two layers; see sky/haze.wgsl. The sky's first is the backdrop, whose alpha is one where a
// texel was worked out, which is wherever it may show. Then come two pairs for the clouds, which frames use in turn.
struct ShadingUniform {
  // From pixels to the texture coordinates of the haze's table, and of the sky's soft picture.
  hazePerPixel: vec2f,
  softPerPixel: vec2f,
  // The pixels that a texel of each spans.
  softPixels: vec2f,
  hazePixels: f32,
  // Where the near band ends.
  bandDepth: f32,
  // The first of this frame's pair.
  cloudLayer: u32,
}

// One round of marching the clouds.
struct CloudRound {
  // As in ResolveUniform.
  previousFromWorld: mat4x4f,
  jitter: vec2f,
  // Counts the rounds, and is zero while frames are not averaged.
  turn: u32,
  // Zero forgets the rounds before.
  recalls: u32,
}
