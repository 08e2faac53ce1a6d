// As many as one impostor::AtlasSet holds.
const kModelsPerSet: u32 = 32;

struct PropInstance {
  // The model's axes in the world, each with one coordinate of its origin.
  axes: array<vec4f, 3>,
  model: u32,
  // About its origin, in metres.
  radius: f32,
  // How far it is through its motion, from 0 to 1; or negative at rest.
  phase: f32,
  // The length of the longest axis; negative if they mirror the model.
  scale: f32,
}

struct PropCards {
  // What the origins count from.
  origin: vec3f,
  firstModel: u32,
  // For each model, the radius in pixels from which it is a mesh.
  meshPixels: array<vec4f, 8>,
}
