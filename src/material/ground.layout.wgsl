// What the maps of one world::GroundLayer need.
struct GroundLayer {
  repeatsPerMetre: vec2f,
  relief: f32,
  datum: f32,
  meanColor: vec3f,
  meanHeight: f32,
  flatness: f32,
  // The finest mip that holds this layer's maps.
  finestMip: f32,
  // How strongly crags show on it.
  crags: f32,
  paving: u32,
  // The relief whose slopes hide each other, before `parallax.amplitude` scales it. Grass has none: its normals are
  // those of its blades.
  hidingRelief: f32,
  // One if it is snow, which has drifts and glints.
  snow: f32,
}

// The rules and means of four layers, side by side. Reading a uniform at an index that varies costs a GPU as much as
// four multiplications for each number, so shaders take all four at once in place of looping over them.
struct LayerQuad {
  // See RuleRamps in world/ground/coverage.h.
  rampScales: array<vec4f, 4>,
  rampBiases: array<vec4f, 4>,
  // The groups of masks that any of the four reads, then -1; and for each, the matrix that picks their channels.
  maskGroups: vec4i,
  maskPicks: array<mat4x4f, 4>,
  // One for a layer without a mask.
  unmasked: vec4f,
  fraying: vec4f,
  sharpening: vec4f,
  // A column for each layer: colour and roughness; and flatness, variation, and the densities of grass and of stones.
  colors: mat4x4f,
  traits: mat4x4f,
}

struct ReliefTracing {
  // The side of the first mip.
  mapSize: f32,
  widestCone: f32,
  marchSteps: u32,
  secantSteps: u32,
}

struct GroundLayers {
  layers: array<GroundLayer, 16>,
  quads: array<LayerQuad, 4>,
  // For each layer and projection, where the eye is in repeats: the fractions, then the whole numbers.
  eyeUvs: array<vec4f, 144>,
  // For each projection, the directions across the maps and down them, each with the eye's uv on the crags.
  projections: array<vec4f, 18>,
  // For each scale of the noise: where the eye is within a repeat, the repeats per metre, and the mip of a metre.
  noiseScales: array<vec4f, 3>,
  tracing: ReliefTracing,
  // Up to the last that has a rule.
  count: u32,
  cragsPerMetre: f32,
  // The distance from which the drape hides the layers' colours.
  drapeDistance: f32,
  // The longest side of any layer's repeat, in metres.
  largestTile: f32,
  // See Manifest::shoreLayers; and far below any ground without a sea.
  shoreLayers: vec2i,
  seaLevel: f32,
}

// Layers meet by their heights while a repeat spans this many pixels, and the patches of one layer while it spans the
// second number.
const kLayerContestPixels: f32 = 32;
const kPatchContestPixels: f32 = 128;
