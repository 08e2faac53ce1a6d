// The layer of trees that cover pixels in part, which lies in front of whatever the depth buffer holds. It has three
// words for each pixel: its extent, which is the distance along the view axis with the coverage in its low 8 bits, and
// where that is not zero, a packed Surface.
#include "gpu/view.wgsl"
#include "lighting/surface.wgsl"

var treeLayerOut: texture_storage_2d_array<r32uint, read_write>;

struct Canopy {
  surface: Surface,
  // Of the tree that shows most.
  position: vec3f,
  coverage: f32,
}

fn layerCoverage(extent: u32) -> f32 {
  return f32(extent & 255u) / 255.0;
}

fn layerAlong(extent: u32) -> f32 {
  return bitcast<f32>(extent & 0xffffff00u);
}

fn hidesAllBeyond(extent: u32, along: f32) -> bool {
  return (extent & 255u) == 255u && layerAlong(extent) < along;
}

fn unpackLayer(pixel: vec2u, extent: u32, words: vec2u) -> Canopy {
  return Canopy(unpackSurface(words), pixelRay(vec2f(pixel) + 0.5) * layerAlong(extent), layerCoverage(extent));
}

// `along` is the distance along the view axis.
fn storeLayer(pixel: vec2u, surface: Surface, along: f32, coverage: f32) {
  textureStore(treeLayerOut, pixel, 0, vec4u((bitcast<u32>(along) & 0xffffff00u) | u32(coverage * 255.0 + 0.5)));
  if coverage <= 0.0 { return; }
  let words = packSurface(surface);
  textureStore(treeLayerOut, pixel, 1, vec4u(words.x));
  textureStore(treeLayerOut, pixel, 2, vec4u(words.y));
}

// Woods are the trees' optical depth towards the sun and towards the sky, and times the second, how deep and how tall
// their crowns are.
const kMostWoods = vec4f(16.0, 4.0, 64.0, 128.0);

// Never zero, which stands for none known.
fn packWoods(woods: vec4f) -> u32 {
  return packBytes(255.0 * sqrt(woods / kMostWoods)) | 0x01000000u;
}

fn unpackWoods(word: u32) -> vec4f {
  return unpack4x8unorm(word) * unpack4x8unorm(word) * kMostWoods;
}

fn mixSurfaces(a: Surface, b: Surface, share: f32) -> Surface {
  return Surface(mix(a.albedo, b.albedo, share), mix(a.normal, b.normal, share), mix(a.roughness, b.roughness, share),
                 mix(a.occlusion, b.occlusion, share), mix(a.translucency, b.translucency, share));
}

// One of the two must cover something.
fn canopyOver(front: Canopy, back: Canopy) -> Canopy {
  let coverage = front.coverage + back.coverage * (1.0 - front.coverage);
  let share = front.coverage / coverage;
  return Canopy(mixSurfaces(back.surface, front.surface, share), select(back.position, front.position, share > 0.5), coverage);
}

// Either may be in front: a bush that is a crown can stand before a tree that is a card.
fn addToLayer(pixel: vec2u, trees: Canopy) {
  let extent = textureLoad(treeLayerOut, pixel, 0).x;
  var front = trees;
  var back = Canopy();
  if layerCoverage(extent) > 0.0 {
    back = unpackLayer(pixel, extent, vec2u(textureLoad(treeLayerOut, pixel, 1).x, textureLoad(treeLayerOut, pixel, 2).x));
    if length(back.position) < length(trees.position) {
      front = back;
      back = trees;
    }
  }
  let both = canopyOver(front, back);
  storeLayer(pixel, both.surface, dot(both.position, view.forward), both.coverage);
}
