#include "forest/canopy/habitat.layout.wgsl"
#include "terrain/cache/cache.layout.wgsl"

// In reaches. A shorter hand-over shows as a ring.
const kCanopyStart: f32 = 0.7;

// A species that fills every cell with trees of average size. Areas are shares of the ground that a cell has. Those of
// one stand follow each other.
struct CanopySpecies {
  habitat: Habitat,
  albedo: vec3f,
  occlusion: f32,
  // Seen from 45 degrees up, which also stands for the sky's view of it; and from the sun.
  area: f32,
  sunArea: f32,
  height: f32,
  // One for the tall species, and zero for the undergrowth.
  tall: f32,
  endsStand: u32,
  // The habitat's lowest altitude on land that is shut off from the water.
  lowestWhenDry: f32,
  // Its index in the manifest, and see world::steepestSowing.
  index: u32,
  steepestSowing: f32,
  // A world::Autumn.
  autumn: u32,
}

// What the cache is filled from.
struct CanopyRules {
  toSun: vec3f,
  count: u32,
  // For where no tree stands, so that filtering has something like the trees to mix in.
  meanAlbedo: vec3f,
  meanHeight: f32,
  species: array<CanopySpecies, 32>,
  // Nothing is sown lower, but on land that is shut off from the water.
  shore: f32,
}

// The mean world::Silhouette of the world's trees. Albedo, area and occlusion are factors on those in the cache.
struct CanopyView {
  albedoAndArea: vec4f,
  normalAndOcclusion: vec4f,
  // Roughness, translucency, and how far below the top its middle lies, as a share of the height.
  finishAndDepth: vec4f,
  spread: vec4f,
}

const kCanopyViews: u32 = 5u;
// The most optical depth towards the sun that the cache holds.
const kMostSunDepth: f32 = 16;

struct CanopyLook {
  views: array<CanopyView, 5>,
  top: CanopyView,
  cache: CacheShape,
  // For the tall species and for the undergrowth: the distance from which it is all canopy, and its size in metres.
  reaches: vec2f,
  sizes: vec2f,
  // What one stands for in the cache.
  mostArea: f32,
  mostHeight: f32,
  // Trees per square metre, for each unit of area.
  treesPerArea: f32,
  // The most rows of pixels that the canopy rises over a ridge.
  fringeRows: f32,
}
