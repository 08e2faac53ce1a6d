const kCascadeCount: u32 = 3u;

struct CascadeUniform {
  // From positions relative to the eye, to texture coordinates and reversed depth.
  mapFromWorld: array<mat4x4f, kCascadeCount>,
  // The distance from the eye out to which each is used; zero for one that is not filled.
  reaches: vec3f,
  metresPerTexel: vec3f,
  // The inverse of a map's width in texels.
  texel: f32,
}
