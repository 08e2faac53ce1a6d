struct BakeView {
  right: vec3f,
  up: vec3f,
}

// Some consecutive views of a sphere, drawn side by side into one square picture.
struct BakeBatch {
  centre: vec3f,
  radius: f32,
  // Moves each picture right and down, by a share of its width.
  shift: vec2f,
  firstView: u32,
  viewCount: u32,
  viewsAcross: u32,
}

// See SampleLattice in baker.cpp.
struct BakeResolve {
  tilePixels: i32,
  samples: i32,
  viewPixels: i32,
  // The views' radius over the atlas's.
  widening: f32,
  atlasColumns: u32,
}

// A run of the index buffer.
struct BakeCorners {
  first: u32,
  count: u32,
}
