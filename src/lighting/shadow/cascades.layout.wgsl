const kCascadeCount: u32 = 3u;
// The sun's disc blurs the shadow of a branch a few metres up by about this much.
const kPenumbraMetres: f32 = 0.035;

struct CascadeUniform {
  // From positions relative to the eye to the axes that all maps share: across, down, and towards the sun.
  sunFromWorld: mat4x4f,
  // For each map, what is added to that, and then the factor on the first two, to give texture coordinates.
  placements: array<vec4f, kCascadeCount>,
  // The factor on the third, which gives reversed depth.
  depthScales: vec3f,
  // The distance from the eye out to which each is used; zero for one that is not filled.
  reaches: vec3f,
  metresPerTexel: vec3f,
}

// From a map to the host's picture of its casters.
struct MergeUniform {
  shift: vec2f,
  perTexel: vec2f,
  // The host's depth where there is nothing, and from the difference to that to the map's. No scale, no casters.
  emptyDepth: f32,
  depthScale: f32,
  depthShift: f32,
}

// The host's pictures of its casters.
struct HostViewsUniform {
  // From positions relative to the eye to texture coordinates and reversed depth.
  mapFromWorld: array<mat4x4f, kCascadeCount>,
  // Zero for one that is empty.
  reaches: vec3f,
  emptyDepth: f32,
  // The width of a shadow's soft edge, in texture coordinates.
  penumbras: vec3f,
}
