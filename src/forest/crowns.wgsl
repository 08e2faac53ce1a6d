// Trees a few pixels tall, which are too many to sort. Instead each adds its optical depth to the pixels that it
// touches, and each pixel draws lots for the tree whose colour it takes.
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

// As if it were of average size, since a software adapter is slow to read different mips side by side.
fn crownMetresPerPixel(tree: Tree) -> f32 {
  return metresPerPixelOf(tree) * tree.scale / forest.species[tree.species].typicalScale;
}

fn readCrown(map: texture_2d<f32>, crown: Crown, point: vec2f) -> vec4f {
  return textureSampleLevel(map, wholeMipSampler, impostorUv(crown.tile, point), crown.tile.mip);
}

fn crownOf(tree: Tree) -> Crown {
  let turn = turnOf(tree);
  let centre = treeCentre(tree);
  let distance = length(centre);
  var tile = impostorTile(tree.species, unturned(-centre / distance, turn), crownMetresPerPixel(tree));
  tile.mip = wholeMip(tile.mip);
  let clipFromWorld = view.clipFromWorld;
  let clip = clipFromWorld * vec4f(tree.origin + turned(tile.centre, turn) * tree.scale, 1.0);
  let middle = clip.xy / clip.w;
  let halfSize = vec2f(0.5, -0.5) * vec2f(view.size);
  let rightClip = clipFromWorld * vec4f(turned(tile.right, turn), 0.0);
  let upClip = clipFromWorld * vec4f(turned(tile.up, turn), 0.0);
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
  let firstThreshold = coverageThreshold(vec2u(0u), tree.lot);
  let nearPlane = view.nearPlane;
  let width = view.size.x;
  if any(first > last) { return; }
  // One loop instead of two keeps neighbouring invocations busy together.
  var at = first;
  loop {
    let point = crown.metresFromPixels * (vec2f(at) + 0.5 - crown.middle);
    let behindCards = hidesAllBeyond(textureLoad(treeLayerOut, at, 0).x, front);
    if !behindCards && all(point >= bounds.xy) && all(point <= bounds.zw) {
      let coverage = readCrown(atlasCoverage, crown, point).a * weight;
      if coverage >= 0.004 {
        let gap = min(nearPlane / max(textureLoad(drawnDepth, at, 0), 1e-12), 2.0 * reach) - front;
        let threshold = fract(dot(vec2f(at.yx), kDitherSteps) + firstThreshold);
        let word = u32(at.y) * width + u32(at.x);
        if gap > 0.0 {
          atomicAdd(&crownOpticalDepths[word], u32(-log(1.0 - min(coverage, 0.999)) * depthScale + 0.5));
          atomicMax(&crownKeys[word], crownKey(index, coverage, threshold + 1e-4, gap));
        }
      }
    }
    at = select(at + vec2i(1, 0), vec2i(first.x, at.y + 1), at.x == last.x);
    if at.y > last.y { break; }
  }
}

fn winningCrown(pixel: vec2u, key: u32, coverage: f32) -> Canopy {
  let tree = treeAt(key & ((1u << kKeyTreeBits) - 1u));
  let crown = crownOf(tree);
  let point = crown.metresFromPixels * (vec2f(pixel) + 0.5 - crown.middle);
  let color = readCrown(atlasColors, crown, point);
  let inModel = surfaceFromAtlas(color, readCrown(atlasNormals, crown, point), crown.tile.finish, crown.tile.mirror);
  let own = withSunSpread(dressed(inModel, crown.turn, tree.tint), forest.toSun, treeSunSpread(tree));

  // The one tree stands for all that share the pixel. The less of it is its own, the nearer they are to the average.
  let position = pixelRay(vec2f(pixel) + 0.5) * crown.along;
  let toEye = -normalize(position);
  let row = forest.species[tree.species].canopyRow;
  var average = coverSurface(speciesCover(row, 1.0, canopyRow(toEye), 1e9, 1.0 / max(abs(toEye.y), 0.01)), toEye);
  average.albedo *= tree.tint;
  return Canopy(mixSurfaces(average, own, saturate(1.2 * color.a / coverage)), position, coverage);
}

// The first row from `start` on that a crown touches, or `end`.
fn nextCrown(column: u32, start: u32, end: u32) -> u32 {
  let width = view.size.x;
  var row = start;
  while row < end && atomicLoad(&crownKeys[row * width + column]) == 0u { row++; }
  return row;
}

// Adds the crowns to the layer that the cards left. Each invocation searches a short stretch of one column for them.
@compute @workgroup_size(8, 8)
fn resolveCrowns(@builtin(global_invocation_id) id: vec3u) {
  let end = min((id.y + 1u) * kSearchedRows, view.size.y);
  if id.x >= view.size.x { return; }
  var pixel = vec2u(id.x, nextCrown(id.x, id.y * kSearchedRows, end));
  if pixel.y >= end { return; }
  loop {
    let word = pixel.y * view.size.x + pixel.x;
    let coverage = 1.0 - exp(-f32(atomicExchange(&crownOpticalDepths[word], 0u)) / kOpticalDepthUnit);
    let key = atomicExchange(&crownKeys[word], 0u);
    if coverage > 0.0 { addToLayer(pixel, winningCrown(pixel, key, coverage)); }
    pixel.y = nextCrown(id.x, pixel.y + 1u, end);
    if pixel.y >= end { break; }
  }
}
