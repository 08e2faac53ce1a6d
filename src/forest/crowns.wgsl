// Trees a few pixels tall, which are too many to sort. Instead
// each adds its optical depth to the pixels that it touches, and each pixel draws lots for the tree whose colour it takes.
#include "forest/canopy.wgsl"
#include "forest/tree_card.wgsl"
#include "forest/visibility.wgsl"

// For each pixel, zero between frames.
var<storage, read_write> crownOpticalDepths: array<atomic<u32>>;
var<storage, read_write> crownKeys: array<atomic<u32>>;

// That of BinStarts. As a uniform it keeps the kernel within eight storage buffers.
var<uniform> endOfCards: u32;

const kOpticalDepthUnit = 4096.0;
const kKeyTreeBits = 22u;

// A tree's nearest tile, laid on the screen.
struct Crown {
  tile: ImpostorTile,
  turn: vec2f,
  middle: vec2f,
  // Its columns are the pixels that a metre of the model spans, to the right and up.
  pixelsFromMetres: mat2x2f,
  metresFromPixels: mat2x2f,
  // Along the view axis.
  along: f32,
}

fn crownOf(tree: Tree) -> Crown {
  let turn = turnOf(tree);
  let centre = treeCentre(tree);
  let distance = length(centre);
  let tile = impostorTile(tree.species, unturned(-centre / distance, turn), metresPerPixelOf(tree));
  let clip = view.clipFromWorld * vec4f(tree.origin + turned(tile.centre, turn) * tree.scale, 1.0);
  let middle = clip.xy / clip.w;
  let halfSize = vec2f(0.5, -0.5) * vec2f(view.size);
  let rightClip = view.clipFromWorld * vec4f(turned(tile.right, turn), 0.0);
  let upClip = view.clipFromWorld * vec4f(turned(tile.up, turn), 0.0);
  let right = (rightClip.xy - middle * rightClip.w) * halfSize * (tree.scale / clip.w);
  let up = (upClip.xy - middle * upClip.w) * halfSize * (tree.scale / clip.w);
  let inverse = mat2x2f(up.y, -right.y, -up.x, right.x) * (1.0 / (right.x * up.y - right.y * up.x));
  return Crown(tile, turn, middle * halfSize + abs(halfSize), mat2x2f(right, up), inverse, clip.w);
}

// A tree that wins its lot beats all that lose; among winners, the nearest is the one farthest from what lies behind.
// Among losers, the one that came closest.
fn crownKey(index: u32, coverage: f32, threshold: f32, gap: f32) -> u32 {
  let rank = select(coverage / threshold * 511.0, 512.0 + clamp(36.0 * log2(gap), 0.0, 511.0), coverage > threshold);
  return (max(u32(rank), 1u) << kKeyTreeBits) | index;
}

fn visitTree(index: u32) {
  let tree = treeAt(index);
  let distance = length(treeCentre(tree));
  let pixels = treePixels(tree, distance);
  let reach = forest.species[tree.species].reach;
  let weight = 1.0 - canopyShare(distance, reach);
  let isCard = pixels >= forest.crownPixels && cardBin(distance) < endOfCards;
  if isCard || weight <= 0.0 || !treeShows(tree) { return; }
#if COUNTING
  atomicAdd(&forestTally.crowns, 1u);
#endif

  let crown = crownOf(tree);
  let bounds = crown.tile.bounds;
  let middle = crown.middle + crown.pixelsFromMetres * (0.5 * (bounds.xy + bounds.zw));
  let half = mat2x2f(abs(crown.pixelsFromMetres[0]), abs(crown.pixelsFromMetres[1])) * (0.5 * (bounds.zw - bounds.xy));
  let first = vec2i(max(ceil(middle - half - 0.5), vec2f(0.0)));
  let last = vec2i(min(floor(middle + half - 0.5), vec2f(view.size - 1u)));
  let front = crown.along - cardLead(tree);
  // Trees that are too small to overlap by chance within a pixel keep their distance, and so hide a little more.
  let depthScale = kOpticalDepthUnit * (1.0 + 0.2 / max(pixels, 2.0));
  // One loop instead of two keeps neighbouring invocations busy together.
  for (var at = first; at.y <= last.y && at.x <= last.x; at = select(at + vec2i(1, 0), vec2i(first.x, at.y + 1), at.x == last.x)) {
    let point = crown.metresFromPixels * (vec2f(at) + 0.5 - crown.middle);
    if any(point < bounds.xy) || any(point > bounds.zw) { continue; }
    let coverage = impostorColor(impostorUv(crown.tile, point), crown.tile.mip).a;
    if coverage < 0.004 { continue; }
    let gap = min(view.nearPlane / max(textureLoad(drawnDepth, at, 0), 1e-12), 2.0 * reach) - front;
    if gap <= 0.0 { continue; }
    let word = u32(at.y) * view.size.x + u32(at.x);
    atomicAdd(&crownOpticalDepths[word], u32(-log(1.0 - min(coverage * weight, 0.999)) * depthScale + 0.5));
    atomicMax(&crownKeys[word], crownKey(index, coverage * weight, coverageThreshold(vec2u(at), tree.lot) + 1e-4, gap));
  }
}

fn winningCrown(pixel: vec2u, key: u32, coverage: f32) -> Canopy {
  let tree = treeAt(key & ((1u << kKeyTreeBits) - 1u));
  let crown = crownOf(tree);
  let uv = impostorUv(crown.tile, crown.metresFromPixels * (vec2f(pixel) + 0.5 - crown.middle));
  let color = impostorColor(uv, crown.tile.mip);
  let inModel = impostorSurface(color, uv, crown.tile.mip, crown.tile.finish, crown.tile.mirror);
  let own = withSunSpread(dressed(inModel, crown.turn, tree.tint), forest.toSun, treeSunSpread(tree));

  // The one tree stands for all that share the pixel. The less of it is its own, the nearer they are to the average.
  let position = pixelRay(vec2f(pixel) + 0.5) * crown.along;
  let toEye = -normalize(position);
  let row = forest.species[tree.species].canopyRow;
  var average = coverSurface(speciesCover(row, 1.0, canopyRow(toEye), 1e9, 1.0 / max(abs(toEye.y), 0.01)), toEye);
  average.albedo *= tree.tint;
  return Canopy(mixSurfaces(average, own, saturate(1.2 * color.a / coverage)), position, coverage);
}

// Adds the crowns to the layer that the cards left.
@compute @workgroup_size(8, 8)
fn resolveCrowns(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy;
  if any(pixel >= view.size) { return; }
  let word = pixel.y * view.size.x + pixel.x;
  let key = atomicLoad(&crownKeys[word]);
  if key == 0u { return; }
  let coverage = 1.0 - exp(-f32(atomicLoad(&crownOpticalDepths[word])) / kOpticalDepthUnit);
  atomicStore(&crownOpticalDepths[word], 0u);
  atomicStore(&crownKeys[word], 0u);
  if coverage > 0.0 { addToLayer(pixel, winningCrown(pixel, key, coverage)); }
}
