// Values of world::AtlasLayout.
const kHemiOctahedral: u32 = 0;
const kOctahedral: u32 = 1;
const kRing: u32 = 3;

// The sine of the elevation down to which level tiles stand in for views from below.
const kLowestLevelView: f32 = -0.17;
// The corners of the card of card.wgsl, which run around a convex polygon.
const kCardCorners: u32 = 8;

// The tile sizes at which the spreads of world::Silhouette are fitted.
const kNearSpreadPixels: f32 = 64;
const kFarSpreadPixels: f32 = 4;

struct AtlasGrid {
  arrangement: u32,
  frames: u32,
  rows: u32,
  firstTile: u32,
}

struct AtlasSpecies {
  grid: AtlasGrid,
  centre: vec3f,
  radius: f32,
  // Half of a tile, in texture coordinates.
  halfTile: vec2f,
  // At the first mip.
  texelsPerMetre: f32,
  lastMip: f32,
  // The means of roughness and translucency.
  finish: vec2f,
  solidity: f32,
}

struct AtlasSpeciesTable {
  species: array<AtlasSpecies, 32>,
  // For each species and each of its five silhouettes, the near spread and then the far one.
  spreads: array<vec4f, 320>,
}

// Lengths are in metres from the species's centre; see world::TileOutline.
struct AtlasTile {
  right: vec3f,
  reach: f32,
  up: vec3f,
  bounds: vec4f,
  // The texture coordinates of the tile's middle.
  uv: vec2f,
  cutWidths: u32,
  cutHeights: u32,
}
