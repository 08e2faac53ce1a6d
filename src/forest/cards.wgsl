// Each pixel looks through its cards from near to far, until nothing more can show. Unlike an alpha test, this gives
// foliage its true, partial coverage, and a hidden card costs nothing even behind foliage that is full of holes.
#include "forest/card_setup.wgsl"
#include "forest/layer.wgsl"

var<storage> cards: array<Card>;
var<storage> blendedCards: array<BlendedCard>;
var<storage> cardLists: array<u32>;

// With less than this showing through, a pixel counts as covered.
const kOpaque = 0.04;
// Fainter coverage is too coarsely stored to give a colour.
const kFaintest = 0.012;

// The sum of the cards so far, each weighted by how much of it shows.
struct CardSum {
  albedoAndOcclusion: vec4f,
  normalAndRoughness: vec4f,
  translucencyAndSpread: vec2f,
  showing: f32,
  // The weight and the distance of the card that shows most, and the distance of the farthest.
  heaviest: vec2f,
  farthest: f32,
}

var<private> cardSum: CardSum;

fn addSurface(index: u32, inModel: Surface, coverage: f32, along: f32) {
  let looks = cards[index].looks.xy;
  let surface = dressed(inModel, unpack2x16snorm(looks.x), unpack4x8unorm(looks.y).rgb * (255.0 / 128.0));
  let weight = cardSum.showing * coverage;
  cardSum.albedoAndOcclusion += vec4f(surface.albedo, surface.occlusion) * weight;
  cardSum.normalAndRoughness += vec4f(surface.normal, surface.roughness) * weight;
  cardSum.translucencyAndSpread += vec2f(surface.translucency, unpack2x16float(cards[index].scaleAndSpread).y) * weight;
  cardSum.showing -= weight;
  cardSum.farthest = max(cardSum.farthest, along);
  if weight > cardSum.heaviest.x { cardSum.heaviest = vec2f(weight, along); }
}

fn addBlended(index: u32, pixel: vec2u, within: vec2f, along: f32, solid: f32) {
  if dither(pixel) < f32(cards[index].looks.y >> 24u) / 255.0 { return; }
  let card = blendedCards[index];
  let varyings = CardVaryings(card.rays[0] + card.raysPerU[0] * within.x + card.raysPerV[0] * within.y,
                              card.rays[1] + card.raysPerU[1] * within.x + card.raysPerV[1] * within.y,
                              card.rays[2] + card.raysPerU[2] * within.x + card.raysPerV[2] * within.y, card.middles01,
                              card.middle2AndLimit, card.weightsAndMip, card.mirrorAndRadius);
  let hit = traceCard(varyings);
  let surfaceAlong = max(along - hit.depth * unpack2x16float(cards[index].scaleAndSpread).x, 0.25 * along);
  if hit.color.a < kFaintest || min(surfaceAlong, along) - 0.3 * cards[index].lead > solid { return; }
  addSurface(index, cardSurface(varyings, hit), hit.color.a, surfaceAlong);
}

// `solid` is the distance of what the depth buffer holds.
fn addCard(index: u32, pixel: vec2u, solid: f32) {
  let corners = vec2u(cards[index].first, cards[index].last);
  if pixel.x < (corners.x & 0xffffu) || pixel.x > (corners.y & 0xffffu) || pixel.y < (corners.x >> 16u) ||
     pixel.y > (corners.y >> 16u) || cards[index].nearest > solid { return; }
  let place = vec3f(vec2f(pixel) + 0.5, 1.0);
  let along = 1.0 / dot(cards[index].toOne, place);
  let uv = vec2f(dot(cards[index].toU, place), dot(cards[index].toV, place)) * along;
  let bounds = cards[index].bounds;
  if !(along > 0.0 && all(uv >= bounds.xy) && all(uv <= bounds.zw)) { return; }

  let mip = cards[index].mip;
  let color = impostorColor(uv, mip);
  if cards[index].blended != kNotBlended {
    if color.a > 0.002 { addBlended(index, pixel, uv - bounds.xy, along, solid); }
  } else if color.a >= kFaintest && along - cards[index].lead < solid {
    let looks = cards[index].looks.zw;
    let surface = impostorSurface(color, uv, mip, unpack2x16unorm(looks.x), unpack4x8snorm(looks.y).xyz);
    addSurface(index, surface, color.a, along - 0.5 * cards[index].lead);
  }
}

// The first card after `index` that touches a square, or the count of cards.
fn cardAfter(index: u32, square: vec2u, count: u32) -> u32 {
  var word = index / 32u;
  var touching = cardsTouching(square, word) & (0xfffffffeu << (index % 32u));
  for (; touching == 0u && (word + 1u) * 32u < count; word++) { touching = cardsTouching(square, word + 1u); }
  return select(word * 32u + firstTrailingBit(touching), count, touching == 0u);
}

@compute @workgroup_size(8, 8)
fn blendCards(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  let pixel = id.xy;
  if any(pixel >= view.size) { return; }
  let square = group.y * squareCount().x + group.x;
  let list = square * (kListedCards + 1u);
  let listed = cardLists[list];
  if listed == 0u {
    textureStore(treeLayerOut, pixel, 0, vec4u(0u));
    return;
  }

  var depth = textureLoad(drawnDepth, pixel, 0);
  let solid = view.nearPlane / max(depth, 1e-12);
  let count = cardCount();
  cardSum.showing = 1.0;
  var index = 0u;
  for (var i = 1u; cardSum.showing > kOpaque; i++) {
    if i <= listed {
      index = cardLists[list + i];
    } else if listed == kListedCards {
      index = cardAfter(index, group.xy, count);
    } else {
      index = count;
    }
    if index == count { break; }
    addCard(index, pixel, solid);
  }

  var trees = Canopy();
  let covered = 1.0 - cardSum.showing;
  if covered > 0.0 {
    let color = cardSum.albedoAndOcclusion / covered;
    let shape = cardSum.normalAndRoughness / covered;
    let rest = cardSum.translucencyAndSpread / covered;
    trees = Canopy(withSunSpread(Surface(color.rgb, shape.xyz, shape.w, color.a, rest.x), forest.toSun, rest.y),
                   pixelRay(vec2f(pixel) + 0.5) * cardSum.heaviest.y, select(1.0, covered, cardSum.showing > kOpaque));
  }
  storeLayer(pixel, trees);
  if trees.coverage == 1.0 { depth = max(depth, view.nearPlane / cardSum.farthest); }
  if bitcast<u32>(depth) < atomicLoad(&farthestBits[square]) { atomicMin(&farthestBits[square], bitcast<u32>(depth)); }
}
