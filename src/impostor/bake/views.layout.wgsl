struct BakeView {
  right: vec3f,
  up: vec3f,
}

// Some consecutive views of a sphere, drawn side by side into one square picture.
struct BakeBatch {
  centre: vec3f,
  radius: f32,
  firstView: u32,
  viewCount: u32,
  viewsAcross: u32,
}

struct BakeResolve {
  tilePixels: u32,
  samples: u32,
  atlasColumns: u32,
}

// A run of the index buffer.
struct BakeCorners {
  first: u32,
  count: u32,
}
