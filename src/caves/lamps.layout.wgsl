const kMostLamps: u32 = 16u;
// The irradiance a metre from a lamp of intensity one.
const kLampIrradiance: f32 = 3.0;
// In square metres. It keeps what touches a lamp from being infinitely bright.
const kLampSize: f32 = 0.25;

struct Lamps {
  // Drawn positions, each with the inverse square of its reach.
  places: array<vec4f, kMostLamps>,
  intensities: array<vec4f, kMostLamps>,
  count: u32,
  // From 0 to 1: how deep under the ground the eye is.
  enclosed: f32,
}
