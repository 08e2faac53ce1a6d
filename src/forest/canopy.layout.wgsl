#include "forest/habitat.layout.wgsl"

// A world::Silhouette of a tree of average size. Its area is a share of the ground that a cell has.
struct CanopyView {
  albedoAndArea: vec4f,
  normalAndOcclusion: vec4f,
  // Roughness, translucency, and how far below the top its middle lies.
  finishAndDepth: vec4f,
  spread: vec4f,
}

const kCanopyViews: u32 = 5u;
// The rows of a column that one invocation searches for crowns, or for far ground.
const kSearchedRows: u32 = 8u;

// Those of one stand follow each other.
struct CanopySpecies {
  habitat: Habitat,
  views: array<CanopyView, 5>,
  top: CanopyView,
  height: f32,
  size: f32,
  reach: f32,
  cellArea: f32,
  // Its area towards the sun.
  sunArea: f32,
  endsStand: u32,
}

struct CanopyTable {
  toSun: vec3f,
  count: u32,
  // Nearer than this, single trees are all there is.
  nearestReach: f32,
  species: array<CanopySpecies, 32>,
}
