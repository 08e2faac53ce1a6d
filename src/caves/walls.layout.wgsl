// A world::WallVertex.
struct WallCorner {
  at: vec3i,
  // The bytes of its normal, and its lining.
  packed: u32,
}

// In place of a lining: the upper and the lower edge of the fence along the rim.
const kFenceTop: u32 = 18u;
const kFenceFoot: u32 = 19u;

const kMostSkylights: u32 = 48u;
// In metres: daylight comes no farther from an opening.
const kDaylightReach: f32 = 100.0;

// One tile's mesh. Whole units count from the eye's, so that tiles place the vertices that they share alike.
struct WallBatch {
  // From positions relative to the eye.
  clipFromWorld: mat4x4f,
  origin: vec3i,
  skylights: u32,
  unit: vec3f,
  shadowReach: f32,
  eyeFraction: vec3f,
  shadowInset: f32,
  // The openings near it: their middles from the eye, and their world::Opening::area with its length.
  middles: array<vec4f, kMostSkylights>,
  areas: array<vec4f, kMostSkylights>,
}
