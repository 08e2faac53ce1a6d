// A world::WallVertex.
struct WallCorner {
  at: vec3i,
  // The bytes of its normal, and its lining. A layer is given as an index into WallBatch::layers.
  packed: u32,
}

// In place of a lining: the upper and the lower edge of the fence along the rim.
const kFenceTop: u32 = 18u;
const kFenceFoot: u32 = 19u;

// One tile's mesh. Whole units count from the eye's, so that tiles place the vertices that they share alike.
struct WallBatch {
  // From positions relative to the eye.
  clipFromWorld: mat4x4f,
  origin: vec3i,
  // As in world::VolumeParts.
  indoors: u32,
  unit: vec3f,
  // The daylight that it gets in any case.
  leastDaylight: f32,
  eyeFraction: vec3f,
  shadowInset: f32,
  layers: vec4u,
  // A bit for each of Lamps::middles that is near.
  skylights: vec2u,
  // The one that is being drawn.
  cube: u32,
}
