// See impostor::Shot. All is in the model's space.
struct PreviewShot {
  right: vec3f,
  metresPerPixel: f32,
  up: vec3f,
  distance: f32,
  lookAt: vec3f,
  radius: f32,
  // Half of the picture, in metres at `lookAt`.
  halfExtent: vec2f,
  // The cosine and sine of the model's yaw.
  turn: vec2f,
}
