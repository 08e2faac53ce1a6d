#include "core/hash.wgsl"
#include "forest/forest.layout.wgsl"
#include "forest/pool.layout.wgsl"
#include "lighting/season.wgsl"

var<uniform> forest: Forest;
var<storage> treePages: array<TreePage>;
var<storage> packedTrees: array<PackedTree>;

// Where a vertex goes that is not to be drawn.
const kNowhere = vec4f(0.0, 0.0, -1.0, 1.0);

struct Tree {
  // Where its origin is drawn.
  origin: vec3f,
  scale: f32,
  yaw: f32,
  species: u32,
  // See tintOf.
  tint: f32,
  // Random bits of its own, which stay the same when it is placed again.
  lot: u32,
  // The (x, z) of its up.
  lean: vec2f,
}

fn pageCorner(page: TreePage) -> vec3f {
  return vec3f(page.corner - forest.eyeWhole) - forest.eyeFraction;
}

// What multiplies the colour of a tree. Its twin is world::Species::tintOf.
fn tintOf(tint: f32) -> vec3f {
  return 1.0 + forest.tintDirection * tint;
}

fn treeAt(index: u32) -> Tree {
  let page = treePages[index / kPageTrees];
  let stored = packedTrees[index];
  let xz = unpack2x16unorm(stored.xz);
  let leanBits = select(0u, 0x3ff0000u, stored.scaleTintSpecies >= kTreeLeans);
  let yAndYaw = unpack2x16unorm(stored.yAndYaw & ~leanBits);
  let lean = (vec2f((vec2u(stored.yAndYaw) >> vec2u(16u, 21u)) & vec2u(31u)) - 15.0) * kLeanStep;
  var origin = pageCorner(page) + vec3f(xz.x, yAndYaw.x, xz.y) * page.size;
  origin.y -= curvatureDrop(origin.xz);
  let species = (stored.scaleTintSpecies >> 24u) & 31u;
  return Tree(origin, unpack2x16float(stored.scaleTintSpecies & 0xffffu).x, yAndYaw.y * 2.0 * kPi, species,
              forest.species[species].tintVariation * (2.0 * unpack4x8unorm(stored.scaleTintSpecies).z - 1.0),
              hash((stored.yAndYaw >> 16u) ^ (stored.scaleTintSpecies << 16u)), select(vec2f(), lean, leanBits != 0u));
}

fn treeCentre(tree: Tree) -> vec3f {
  return tree.origin + vec3f(0.0, forest.species[tree.species].centreHeight * tree.scale, 0.0);
}

// How much larger than at its middle a wide picture shows the part of a tree that it stretches most.
fn viewStretch(tree: Tree, distance: f32) -> f32 {
  let along = dot(treeCentre(tree), view.forward) - forest.species[tree.species].radius * tree.scale;
  let stretch = kUnstretchedCosine * distance / max(along, 1e-6);
  return clamp(stretch * stretch, 1.0, forest.mostStretch);
}

// Its size on screen, give or take a tenth, so that no ring shows where trees change their form.
fn treePixels(tree: Tree, distance: f32) -> f32 {
  return forest.species[tree.species].size * tree.scale * view.focal * viewStretch(tree, distance) / distance *
         (0.9 + 0.2 * unitFromHash(tree.lot));
}

// In the model's metres. Averaging jittered frames filters the picture once more, so then a sharper mip is right.
fn metresPerPixelOf(tree: Tree) -> f32 {
  let distance = length(treeCentre(tree));
  return distance * view.detail * select(0.65, 1.0, view.noiseSeed == 0u) /
         (view.focal * viewStretch(tree, distance) * tree.scale);
}

// The cosine and sine of its yaw.
fn turnOf(tree: Tree) -> vec2f {
  return vec2f(cos(tree.yaw), sin(tree.yaw));
}

fn turned(v: vec3f, turn: vec2f) -> vec3f {
  return vec3f(turn.x * v.x + turn.y * v.z, v.y, turn.x * v.z - turn.y * v.x);
}

fn unturned(v: vec3f, turn: vec2f) -> vec3f {
  return turned(v, vec2f(turn.x, -turn.y));
}

// The twin of world::Tree::leaned. The opposite lean undoes it.
fn leaned(v: vec3f, lean: vec2f) -> vec3f {
  if all(lean == vec2f()) { return v; }
  let up = sqrt(1.0 - dot(lean, lean));
  let along = dot(lean, v.xz);
  let level = v.xz + lean * (v.y - along / (1.0 + up));
  return vec3f(level.x, up * v.y - along, level.y);
}

fn dressed(surface: Surface, turn: vec2f, tint: f32) -> Surface {
  return Surface(surface.albedo * tintOf(tint), turned(surface.normal, turn), surface.roughness, surface.occlusion,
                 surface.translucency);
}

// How far the wind moves a point of the tree, per metre of its height at the top. Gusts roll through the forest.
fn swayOf(tree: Tree) -> vec3f {
#if WIND
  let place = tree.origin.xz + view.eye.xz;
  let gust = 0.6 + 0.4 * sin(view.seconds * 0.55 - dot(place, vec2f(0.021, 0.009)));
  let phase = view.seconds * (1.0 + 0.5 * unitFromHash(tree.lot << 8u)) + f32(tree.lot & 255u);
  return vec3f(0.4 + 0.6 * sin(phase), 0.0, 0.35 * sin(phase * 1.37)) * (gust * forest.wind * forest.species[tree.species].sway);
#else
  return vec3f(0.0);
#endif
}

// Where a point of a card is drawn. The wind only leans a card.
fn onCard(tree: Tree, turn: vec2f, inModel: vec3f) -> vec3f {
  return tree.origin + (leaned(turned(inModel, turn), tree.lean) + swayOf(tree) * inModel.y * 0.8) * tree.scale;
}

// Which ends of its two axes a vertex of a batch of quads is at.
fn isFarCorner(index: u32) -> vec2<bool> {
  return ((vec2u(index + 1u, index) >> vec2u(1u)) & vec2u(1u)) == vec2u(1u);
}

fn cardBin(distance: f32) -> u32 {
  return kFirstCardBin + u32(clamp(96.0 * log2(distance / 6.0), 0.0, f32(kBins - kFirstCardBin - 1u)));
}

// A tree's mesh shows at the pixels where this is under its fade, and its card at the others.
fn fadeLot(at: vec2f) -> f32 {
  return fract(dot(at, kDitherSteps) + forest.phases.x);
}
