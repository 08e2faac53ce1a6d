// Room for meshes and cards.
const kMaxSortedTrees: u32 = 131072u;
// Trees beyond the nearest this many cards are drawn as crowns.
const kMaxCards: u32 = 65536u;
const kMeshLods: u32 = 4u;
// Meshes are drawn in rings around the eye: the very nearest, which hide most, and then one for each level.
const kMeshRings: u32 = 5u;

// Trees are sorted into bins that run near to far: those of each ring of each species' mesh, then those of cards.
const kBinsPerRing: u32 = 3u;
const kFirstCardBin: u32 = 512u;
const kBins: u32 = 1536u;

// Where each bin starts among the sorted trees, and where the last ends.
struct BinStarts {
  // The first bin whose cards did not fit.
  endOfCards: u32,
  starts: array<u32, 1537>,
}

struct ForestSpecies {
  // Each level of the mesh is drawn up to this many pixels of size.
  lodPixels: vec4f,
  // Lengths at scale 1.
  centreHeight: f32,
  radius: f32,
  height: f32,
  size: f32,
  // From this size on screen it is a mesh.
  meshPixels: f32,
  // Beyond this distance the canopy stands for it.
  reach: f32,
  sway: f32,
  tintVariation: f32,
  // A world::Autumn.
  autumn: u32,
}

struct Forest {
  // The eye, in whole metres and the rest.
  eyeWhole: vec3i,
  eyeFraction: vec3f,
  wind: f32,
  // Sizes on screen: below the first a tree is a crown, and from the second a blended card.
  crownPixels: f32,
  blendPixels: f32,
  // What two patterns of dither are shifted by in this frame.
  phases: vec2f,
  // The size of the atlases.
  atlasTexels: vec2f,
  toSun: vec3f,
  // Of viewStretch, in the picture's corners.
  mostStretch: f32,
  // What a tint of one adds to the factor on a colour.
  tintDirection: vec3f,
  species: array<ForestSpecies, 32>,
}

// Which trees one round of culling lets through.
struct CullRound {
  // Of a shadow map.
  shadowClip: mat4x4f,
  metresPerTexel: f32,
  // Smaller trees on screen are of no interest.
  leastPixels: f32,
  meshDraws: u32,
  // How many it starts from.
  pages: u32,
}

struct IndexedDraw {
  indices: u32,
  instances: u32,
  firstIndex: u32,
  // For a mesh, this carries the ring in its top bits.
  baseVertex: u32,
  firstInstance: u32,
  // Not read by the draw: the bins that it shows.
  firstBin: u32,
}

const kRingShift: u32 = 26u;

// A quad on screen.
struct Crown {
  // In clip space.
  middle: vec3f,
  // See card_record.wgsl.
  looks: u32,
  // Packed: its two half axes, and the texture coordinates of its first and last corner.
  shape: vec4u,
}

// A picture's edge counts as stretched from the angle with this cosine on, which an ordinary one hardly reaches.
const kUnstretchedCosine: f32 = 0.65;

// What a frame drew.
struct ForestTally {
  meshTriangles: atomic<u32>,
  meshes: atomic<u32>,
  cards: atomic<u32>,
  crowns: atomic<u32>,
}
