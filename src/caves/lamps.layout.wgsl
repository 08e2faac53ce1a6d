const kMostLamps: u32 = 16u;
// The irradiance a metre from a lamp of intensity one.
const kLampIrradiance: f32 = 3.0;
// In square metres. It keeps what touches a lamp from being infinitely bright.
const kLampSize: f32 = 0.25;

const kMostSkylights: u32 = 64u;
// In metres: daylight comes no farther from an opening.
const kDaylightReach: f32 = 100.0;

// In texels, of a face of a light's cube.
const kCubeSide: u32 = 48u;

// A light's cube is a number in light_cubes.wgsl, or negative if nothing blocks it.
struct Lamps {
  // Drawn positions, each with the inverse square of its reach; and intensities, each with its cube.
  places: array<vec4f, kMostLamps>,
  intensities: array<vec4f, kMostLamps>,
  // The openings that let daylight in, nearest first: their drawn middles, each with its cube; and their
  // world::Opening::area, with its length.
  middles: array<vec4f, kMostSkylights>,
  areas: array<vec4f, kMostSkylights>,
  count: u32,
  skylights: u32,
  // From 0 to 1: how deep under the ground the eye is.
  enclosed: f32,
  // Nothing that is nearer to the eye than this is under rock, or in a lamp's light.
  nearest: f32,
}
