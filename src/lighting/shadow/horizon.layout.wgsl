const kMaxHorizonLevels: u32 = 14u;

struct HorizonUniform {
  // Each level's north-west corner, relative to the eye, the inverse of its width, which is zero until it is filled, and
  // what its altitudes count from, which keeps half floats precise.
  windows: array<vec4f, kMaxHorizonLevels>,
  lastLevel: i32,
  // The inverse of the distance out to which level 0 is used. Each further level reaches twice as far.
  inverseReach: f32,
}

// One level to fill.
struct HorizonFill {
  corner: vec2f,
  texel: f32,
  level: u32,
  isLast: u32,
  datum: f32,
  // No ground is higher.
  summit: f32,
}
