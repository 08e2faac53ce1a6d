struct MasonryBatch {
  // From positions relative to the eye.
  clipFromWorld: mat4x4f,
  origin: vec3f,
}
