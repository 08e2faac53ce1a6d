// Lays the cards on the screen in order of distance, and finds those that touch each square of 8 x 8 pixels. A card's
// bit is set in every column and every row of squares that it spans, so a square's cards are the bits that its column
// and its row share, already in order.
#include "forest/cards.layout.wgsl"
#include "forest/occlusion.wgsl"
#include "forest/sorted.wgsl"
#include "forest/tree_card.wgsl"

var<storage, read_write> cardsOut: array<Card>;
var<storage, read_write> blendedCardsOut: array<BlendedCard>;
// The two are one buffer. For each 32 cards it has a word for each column, then one for each row.
var<storage, read_write> cardBitsOut: array<atomic<u32>>;
var<storage> cardBits: array<u32>;
// For each square: a count, then that many cards.
var<storage, read_write> cardListsOut: array<u32>;

const kNotBlended = 0xffffffffu;

fn squareCount() -> vec2u {
  return depthLevels.levels[0].xy;
}

// Those among 32 cards that touch a square.
fn cardsTouching(square: vec2u, word: u32) -> u32 {
  let first = word * (squareCount().x + squareCount().y);
  return cardBits[first + square.x] & cardBits[first + squareCount().x + square.y];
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

// What the corners of a card span on the screen.
struct Outline {
  low: vec3f,
  high: vec2f,
}

fn including(outline: Outline, corner: vec3f) -> Outline {
  // A card that reaches behind the eye may show anywhere.
  if corner.z < view.nearPlane { return Outline(vec3f(0.0), vec2f(view.size)); }
  return Outline(min(outline.low, vec3f(corner.xy / corner.z, corner.z)), max(outline.high, corner.xy / corner.z));
}

// From three projected points of the card and their texture coordinates.
fn laidOut(points: mat3x3f, uvs: mat3x2f, outline: Outline) -> Card {
  let edge1 = points[1] - points[0];
  let edge2 = points[2] - points[0];
  let normal = cross(edge1, edge2);
  let toOne = normal / dot(normal, points[0]);
  let along1 = cross(edge2, points[0]) / dot(normal, points[0]);
  let along2 = cross(points[0], edge1) / dot(normal, points[0]);
  let first = vec2u(clamp(ceil(outline.low.xy - 0.5), vec2f(0.0), vec2f(view.size - 1u)));
  let last = vec2u(clamp(floor(outline.high - 0.5), vec2f(0.0), vec2f(view.size - 1u)));
  var card = Card();
  card.first = first.x | (first.y << 16u);
  card.last = last.x | (last.y << 16u);
  card.nearest = outline.low.z;
  card.toU = toOne * uvs[0].x + along1 * (uvs[1].x - uvs[0].x) + along2 * (uvs[2].x - uvs[0].x);
  card.toV = toOne * uvs[0].y + along1 * (uvs[1].y - uvs[0].y) + along2 * (uvs[2].y - uvs[0].y);
  card.toOne = toOne;
  return card;
}

fn flatCard(tree: Tree, turn: vec2f, distance: f32) -> Card {
  let tile = impostorTile(tree.species, unturned(-treeCentre(tree) / distance, turn), metresPerPixelOf(tree));
  let low = tile.bounds.xy;
  let high = tile.bounds.zw;
  let corner = projected(onCard(tree, turn, tile.centre + tile.right * low.x + tile.up * low.y));
  let right = projected(onCard(tree, turn, tile.centre + tile.right * high.x + tile.up * low.y));
  let above = projected(onCard(tree, turn, tile.centre + tile.right * low.x + tile.up * high.y));
  let outline = including(including(including(including(Outline(vec3f(1e9), vec2f(-1e9)), corner), right), above), right + above - corner);
  let uvs = mat3x2f(impostorUv(tile, low), impostorUv(tile, vec2f(high.x, low.y)), impostorUv(tile, vec2f(low.x, high.y)));
  var card = laidOut(mat3x3f(corner, right, above), uvs, outline);
  card.blended = kNotBlended;
  card.mip = tile.mip;
  card.bounds = vec4f(min(uvs[1], uvs[2]), max(uvs[1], uvs[2]));
  card.looks = vec4u(0u, 0u, pack2x16unorm(tile.finish), pack4x8snorm(vec4f(tile.mirror, 0.0)));
  return card;
}

// Its Card is the tile that weighs most, at a coarse mip, which tells in one read whether a pixel can show anything.
fn blendedCard(tree: Tree, turn: vec2f, rank: u32) -> Card {
  var outline = Outline(vec3f(1e9), vec2f(-1e9));
  var points = array<vec3f, 4>();
  var corners = array<CardVaryings, 4>();
  for (var i = 0u; i < kCardCorners; i++) {
    let corner = treeCardCorner(tree, turn, i);
    points[i / 2u] = projected(corner.position);
    corners[i / 2u] = corner.varyings;
    outline = including(outline, points[i / 2u]);
  }
  let a = corners[0];
  let b = corners[1];
  let c = corners[2];
  var uvs = mat3x2f(a.ray0.xy, b.ray0.xy, c.ray0.xy);
  var middle = a.middles01.xy;
#if !IMPOSTOR_ONE_TILE
#if !IMPOSTOR_FOUR_TILES
  let weights = vec3f(a.weightsAndMip.xy, 1.0 - a.weightsAndMip.x - a.weightsAndMip.y);
  if weights.z > max(weights.x, weights.y) {
    uvs = mat3x2f(a.ray2.xy, b.ray2.xy, c.ray2.xy);
    middle = a.middle2AndLimit.xy;
  } else if weights.y > weights.x {
    uvs = mat3x2f(a.ray1.xy, b.ray1.xy, c.ray1.xy);
    middle = a.middles01.zw;
  }
#endif
#endif
  var card = laidOut(mat3x3f(points[0], points[1], points[2]), uvs + mat3x2f(middle, middle, middle), outline);
  let species = atlases.species[tree.species];
  card.blended = rank;
  card.mip = min(max(ceil(a.weightsAndMip.w) + 1.0, round(log2(species.radius * species.texelsPerMetre / 8.0))), species.lastMip);
  card.bounds = vec4f(middle - a.middle2AndLimit.zw, middle + a.middle2AndLimit.zw);

  let toB = uvs[1] - uvs[0];
  let toC = uvs[2] - uvs[0];
  let area = toB.x * toC.y - toB.y * toC.x;
  let rays = mat3x4f(a.ray0, a.ray1, a.ray2);
  let raysToB = mat3x4f(b.ray0, b.ray1, b.ray2) - rays;
  let raysToC = mat3x4f(c.ray0, c.ray1, c.ray2) - rays;
  let perU = raysToB * (toC.y / area) - raysToC * (toB.y / area);
  let perV = raysToC * (toB.x / area) - raysToB * (toC.x / area);
  let start = uvs[0] + a.middle2AndLimit.zw;
  let base = rays - perU * start.x - perV * start.y;
  blendedCardsOut[rank] = BlendedCard(array(base[0], base[1], base[2]), array(perU[0], perU[1], perU[2]),
                                      array(perV[0], perV[1], perV[2]), a.middles01, a.middle2AndLimit, a.weightsAndMip,
                                      a.mirrorAndRadius);
  return card;
}

fn setUpCard(entry: vec2u) {
  let rank = rankOf(entry);
  let tree = treeOfEntry(entry.x);
  let turn = turnOf(tree);
  let distance = bitcast<f32>(entry.y);
  var card: Card;
  if treePixels(tree, distance) >= forest.blendPixels && rank < kMaxBlendedCards {
    card = blendedCard(tree, turn, rank);
  } else {
    card = flatCard(tree, turn, distance);
  }
  card.nearest -= forest.species[tree.species].radius * tree.scale;
  card.lead = cardLead(tree);
  card.scaleAndSpread = pack2x16float(vec2f(tree.scale, treeSunSpread(tree)));
  card.looks.x = pack2x16snorm(turn);
  card.looks.y = pack4x8unorm(vec4f(tree.tint * (128.0 / 255.0), fadeOfEntry(entry.x)));
  cardsOut[rank] = card;

  let words = rank / 32u * (squareCount().x + squareCount().y);
  for (var x = (card.first & 0xffffu) / kDepthTexelPixels; x <= (card.last & 0xffffu) / kDepthTexelPixels; x++) {
    atomicOr(&cardBitsOut[words + x], 1u << (rank % 32u));
  }
  for (var y = (card.first >> 16u) / kDepthTexelPixels; y <= (card.last >> 16u) / kDepthTexelPixels; y++) {
    atomicOr(&cardBitsOut[words + squareCount().x + y], 1u << (rank % 32u));
  }
}

@compute @workgroup_size(64)
fn setUpCards(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < cardCount(); i += 64u * groups.x) { setUpCard(sortedTrees[bins.starts[kFirstCardBin] + i]); }
}

@compute @workgroup_size(8, 8)
fn listCards(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= squareCount()) { return; }
  let square = id.y * squareCount().x + id.x;
  let list = square * (kListedCards + 1u);
  let words = (cardCount() + 31u) / 32u;
  var count = 0u;
  for (var word = 0u; word < words && count < kListedCards; word++) {
    for (var touching = cardsTouching(id.xy, word); touching != 0u && count < kListedCards; touching &= touching - 1u) {
      count++;
      cardListsOut[list + count] = word * 32u + firstTrailingBit(touching);
    }
  }
  cardListsOut[list] = count;
  // The cards' pixels work this out anew, so that crowns are culled by what cards hide too.
  if count > 0u { farthestDepths[square] = 1.0; }
}
