// world/ground_layer.h as shaders see it.
struct GroundLayer {
  // See RuleRamps in world/ground/coverage.h.
  rampScale: vec4f,
  rampBias: vec4f,
  meanColor: vec3f,
  meanRoughness: f32,
  repeatsPerMetre: vec2f,
  // The density of grass, and of stones.
  cover: vec2f,
  relief: f32,
  datum: f32,
  meanHeight: f32,
  flatness: f32,
  // The finest mip that holds this layer's maps.
  finestMip: f32,
  // The longer side of a repeat, in metres.
  tileSize: f32,
  variation: f32,
  border: f32,
  mask: i32,
  paving: u32,
}

struct GroundLayers {
  layers: array<GroundLayer, 16>,
  // For each layer and projection, where the eye is in repeats: the fractions, then the whole numbers.
  eyeUvs: array<vec4f, 144>,
  // For each projection, the directions across the maps and down them, each with the eye's uv on the crags.
  projections: array<vec4f, 18>,
  // For each scale of the noise: where the eye is within a repeat, and the repeats per metre.
  noiseScales: array<vec4f, 3>,
  count: u32,
  cragsPerMetre: f32,
  // The distance from which the drape hides the layers' colours.
  drapeDistance: f32,
}

struct ReliefTracing {
  // The side of the first mip.
  mapSize: f32,
  widestCone: f32,
  marchSteps: u32,
  secantSteps: u32,
}
