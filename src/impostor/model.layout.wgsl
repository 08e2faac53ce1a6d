struct PackedModelVertex {
  x: f32,
  y: f32,
  z: f32,
  // The octahedral normal in twice 12 bits, then occlusion in 8.
  normalAndOcclusion: u32,
  u: f32,
  v: f32,
  color: u32,
  // Four signed bytes; see ModelVertex.
  tangent: u32,
}

struct ModelMaterial {
  color: vec4f,
  // The logarithms of the sides of the colour and the normal image.
  imageOctaves: vec2f,
  alphaCutoff: f32,
  roughness: f32,
  translucency: f32,
  // Not zero where the finest mips were dropped, so that even the first holds coverage.
  imageReduced: u32,
  // The first row of its world::Motion, and the steps that follow.
  motion: vec2u,
  emission: vec3f,
  metal: f32,
}
