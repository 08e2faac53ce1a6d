// Lays the cards on the screen in order of distance, and finds those that touch each square of 8 x 8 pixels. A card's
// bit is set in every column and every row of squares that it spans, so a square's cards are the bits that its column
// and its row share, already in order.
#include "forest/cards.layout.wgsl"
#include "forest/occlusion.wgsl"
#include "forest/sorted.wgsl"
#include "forest/tree_card.wgsl"

// The first tile of each card by its rank, and after kMaxCards, the others.
var<storage, read_write> cardTilesOut: array<CardTile>;
var<storage, read_write> cardOutlines: array<CardOutline>;
// The two are one buffer. For each 32 cards it has a word for each column, then one for each row.
var<storage, read_write> cardBitsOut: array<atomic<u32>>;
var<storage> cardBits: array<u32>;
// For each square, in halves of words: a count, then that many cards.
var<storage, read_write> cardListsOut: array<u32>;

fn squareCount() -> vec2u {
  return depthLevels.levels[0].xy;
}

// Where a square's column and row lie among the words of 32 cards, and how many words those have.
fn bitsOfSquare(square: vec2u) -> vec3u {
  let count = squareCount();
  return vec3u(square.x, count.x + square.y, count.x + count.y);
}

// Those among 32 cards that touch a square.
fn cardsTouching(bits: vec3u, word: u32) -> u32 {
  return cardBits[word * bits.z + bits.x] & cardBits[word * bits.z + bits.y];
}

// A bin's trees come in any order, which would make overlapping ones flicker.
fn rankOf(entry: vec2u) -> u32 {
  let bin = cardBin(bitcast<f32>(entry.y));
  var rank = bins.starts[bin];
  for (var slot = rank; slot < bins.starts[bin + 1u]; slot++) {
    let other = sortedTrees[slot];
    rank += u32(other.y < entry.y || (other.y == entry.y && other.x < entry.x));
  }
  return rank - bins.starts[kFirstCardBin];
}

// Pixels times distance, and the distance along the view axis.
fn projected(position: vec3f) -> vec3f {
  let clip = view.clipFromWorld * vec4f(position, 1.0);
  return vec3f((clip.xy * vec2f(0.5, -0.5) + 0.5 * clip.w) * vec2f(view.size), clip.w);
}

// Three corners of a card, and the octagon of pixels around all of them.
struct CardShape {
  points: mat3x3f,
  a: CardVaryings,
  b: CardVaryings,
  c: CardVaryings,
  // Of `extentsOf`.
  low: vec4f,
  high: vec4f,
  steepness: f32,
}

fn extentsOf(pixel: vec2f, steepness: f32) -> vec4f {
  return vec4f(pixel, steepness * pixel.x + vec2f(pixel.y, -pixel.y));
}

fn cardShapeOf(tree: Tree, turn: vec2f) -> CardShape {
  var shape = CardShape();
  shape.low = vec4f(1e9);
  shape.high = vec4f(-1e9);
  shape.steepness = 0.5 * forest.species[tree.species].height / forest.species[tree.species].radius;
  for (var i = 0u; i < kCardCorners; i++) {
    let corner = treeCardCorner(tree, turn, i);
    let point = projected(corner.position);
    if i % 2u == 0u && i < 6u {
      shape.points = mat3x3f(shape.points[1], shape.points[2], point);
      shape.a = shape.b;
      shape.b = shape.c;
      shape.c = corner.varyings;
    }
    // A card that reaches behind the eye may show anywhere.
    let behind = point.z < view.nearPlane;
    let extents = extentsOf(point.xy / point.z, shape.steepness);
    shape.low = min(shape.low, select(extents, vec4f(-1e9), behind));
    shape.high = max(shape.high, select(extents, vec4f(1e9), behind));
  }
  return shape;
}

// `rays` are those of the three points, as in CardVaryings.
fn layTile(tile: ptr<function, CardTile>, points: mat3x3f, rays: mat3x4f) {
  let edge1 = points[1] - points[0];
  let edge2 = points[2] - points[0];
  let normal = cross(edge1, edge2);
  let perVolume = 1.0 / dot(normal, points[0]);
  let toShares = mat3x3f(normal, cross(edge2, points[0]), cross(points[0], edge1)) * perVolume;
  let along1 = rays[1] - rays[0];
  let along2 = rays[2] - rays[0];
  (*tile).toU = toShares * vec3f(rays[0].x, along1.x, along2.x);
  (*tile).toV = toShares * vec3f(rays[0].y, along1.y, along2.y);
  (*tile).toOne = toShares[0];
  let divergence = dot(along2.zw, along2.xy) / dot(along2.xy, along2.xy);
  (*tile).slope = vec3f(rays[0].zw - divergence * rays[0].xy, divergence);
}

// Tiles that weigh much less than the heaviest cost as much as it does, and only blur it. So the blend is quicker
// than the card's own, and quicker the smaller the card, until it is a jump.
fn quickenedWeights(weights: vec4f, pixels: f32) -> vec4f {
#if IMPOSTOR_FOUR_TILES
  let least = select(0.999, 0.0, pixels >= forest.blendPixels);
#else
  let least = clamp(forest.blendPixels / pixels, 0.6, 0.999);
#endif
  let unequal = weights + vec4f(0.0, 0.002, 0.004, 0.006) * step(vec4f(0.1), weights);
  let kept = max(unequal - least * max(max(unequal.x, unequal.y), max(unequal.z, unequal.w)), vec4f(0.0));
  return kept / dot(kept, vec4f(1.0));
}

// The last three parts of CardTile.reading. Only what has leaves is known to be grainy: a rock may well be smooth.
fn readingOf(tree: Tree, mip: f32) -> vec3f {
  let species = atlases.species[tree.species];
  let finer = log2(metresPerPixelOf(tree) * species.texelsPerMetre);
  let grainMip = select(kNoGrain, max(finer + kAtlasMipBias + f32(kGrainOctaves), 0.0), species.finish.y > 0.01 && finer < 1.0);
  return vec3f(wholeMip(mip) / 255.0, wholeMip(grainMip) / 255.0, saturate(0.7 - 0.7 * finer));
}

fn markSquares(rank: u32, shape: CardShape) {
  let first = vec2u(clamp(shape.low.xy, vec2f(0.0), vec2f(view.size - 1u))) / kDepthTexelPixels;
  let last = vec2u(clamp(shape.high.xy, vec2f(0.0), vec2f(view.size - 1u))) / kDepthTexelPixels;
  let words = rank / 32u * (squareCount().x + squareCount().y);
  for (var x = first.x; x <= last.x; x++) { atomicOr(&cardBitsOut[words + x], 1u << (rank % 32u)); }
  for (var y = first.y; y <= last.y; y++) { atomicOr(&cardBitsOut[words + squareCount().x + y], 1u << (rank % 32u)); }
}

fn setUpCard(entry: vec2u) {
  let rank = rankOf(entry);
  let tree = treeOfEntry(entry.x);
  let turn = turnOf(tree);
  let shape = cardShapeOf(tree, turn);
  markSquares(rank, shape);
  cardOutlines[rank] = CardOutline(shape.low.zw, shape.high.zw, shape.steepness);

  var tile = CardTile();
  tile.radius = shape.a.mirrorAndRadius.w * tree.scale;
  tile.restBeyond = bitcast<f32>(entry.y) - forest.largestRadius;
  tile.lead = 0.5 * cardLead(tree);
  tile.looks = vec4u(pack2x16unorm(shape.a.middle2AndLimit.zw), pack2x16snorm(turn),
                     pack4x8unorm(vec4f(tree.tint * (128.0 / 255.0), fadeOfEntry(entry.x))),
                     pack4x8snorm(vec4f(shape.a.mirrorAndRadius.xyz, treeSunSpread(tree))));
  let reading = readingOf(tree, shape.a.weightsAndMip.w);
  let pixels = select(1.0, treePixels(tree, bitcast<f32>(entry.y)), rank < kMaxBlendedCards);
  var weights = quickenedWeights(tileWeights(shape.a), pixels);
  var slot = rank;
  for (var extra = 0u; any(weights > vec4f(0.0)); extra++) {
    let i = firstTrailingBit(dot(vec4u(weights > vec4f(0.0)), vec4u(1u, 2u, 4u, 8u)));
    layTile(&tile, shape.points, mat3x4f(tileRay(shape.a, i), tileRay(shape.b, i), tileRay(shape.c, i)));
    tile.middle = pack2x16unorm(tileMiddle(shape.a, i));
    tile.reading = pack4x8unorm(vec4f(weights[i], reading));
    weights[i] = 0.0;
    tile.next = select(0u, kMaxCards + rank * kMostExtraTiles + extra, any(weights > vec4f(0.0)));
    cardTilesOut[slot] = tile;
    slot = tile.next;
  }
}

@compute @workgroup_size(64)
fn setUpCards(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  var i = id.x;
  if i >= cardCount() { return; }
  loop {
    setUpCard(sortedTrees[bins.starts[kFirstCardBin] + i]);
    i += 64u * groups.x;
    if i >= cardCount() { break; }
  }
}

fn outlineMeets(card: u32, square: vec2u) -> bool {
  let outline = cardOutlines[card];
  let middle = extentsOf((vec2f(square) + 0.5) * f32(kDepthTexelPixels), outline.steepness).zw;
  let half = 0.5 * f32(kDepthTexelPixels - 1u) * (outline.steepness + 1.0);
  return all(middle + half >= outline.low) && all(middle - half <= outline.high);
}

@compute @workgroup_size(8, 8)
fn listCards(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= squareCount()) { return; }
  let square = id.y * squareCount().x + id.x;
  let list = square * kListWords;
  let words = (cardCount() + 31u) / 32u;
  let bits = bitsOfSquare(id.xy);
  var count = 0u;
  var pair = 0u;
  for (var word = 0u; word < words && count < kListedCards; word++) {
    for (var touching = cardsTouching(bits, word); touching != 0u && count < kListedCards; touching &= touching - 1u) {
      let card = word * 32u + firstTrailingBit(touching);
      if outlineMeets(card, id.xy) {
        count++;
        pair = select(card, (pair & 0xffffu) | (card << 16u), count % 2u == 1u);
        cardListsOut[list + count / 2u] = pair;
      }
    }
  }
  cardListsOut[list] = (cardListsOut[list] & 0xffff0000u) | count;
  // The cards' pixels work this out anew, so that crowns are culled by what cards hide too.
  if count > 0u { farthestDepths[square] = 1.0; }
}
