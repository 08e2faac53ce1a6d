// Each pixel looks through its cards from near to far, until nothing more can show. Unlike an alpha test, this gives
// foliage its true, partial coverage, and a hidden card costs nothing even behind foliage that is full of holes.
//
// An invocation takes a block of 2 x 2 pixels, which share the work of finding each tile and following its depth.
#include "forest/card_setup.wgsl"
#include "forest/layer.wgsl"

var<storage> cardTiles: array<CardTile>;
var<storage> cardLists: array<u32>;
var cardGrain: texture_2d<f32>;
var grainSampler: sampler;

// With less than this showing through, a pixel counts as covered.
const kOpaque = 0.04;
// Fainter coverage is too coarsely stored to give a colour.
const kFaintest = 0.012;

// The sum of a block's tiles so far, each weighted by how much of it shows. The pixels go row by row.
struct BlockSum {
  albedosAndOcclusions: mat4x4f,
  normals: mat4x3f,
  showing: vec4f,
  // The weight and the distance of the tile that shows most.
  heaviest: vec4f,
  heaviestAlong: vec4f,
  // Of the block as a whole.
  finishAndSpread: vec3f,
  farthest: f32,
}

// Where a block's rays meet what a tile shows.
struct BlockHit {
  // From the tile's middle.
  u: vec4f,
  v: vec4f,
  // Of the card, and of the surface.
  cardAlong: f32,
  along: f32,
  finish: vec2f,
}

fn hitOf(tile: CardTile, centre: vec2f) -> BlockHit {
  let place = vec3f(centre, 1.0);
  let cardAlong = 1.0 / dot(tile.toOne, place);
  let onCard = vec2f(dot(tile.toU, place), dot(tile.toV, place)) * cardAlong;
  let ray = vec4f(onCard, tile.slope.xy + tile.slope.z * onCard);
  let middle = unpack2x16unorm(tile.middle);
  let limit = unpack2x16unorm(tile.looks.x);
  let mip = f32((tile.reading >> 8u) & 255u);
  let stored = textureSampleLevel(atlasShapes, wholeMipSampler, uvAtDepth(ray, middle, limit, 0.0), mip);
  let depth = stored.x * 2.0 - 1.0;
  let uv = ray.xy + ray.zw * depth;
  let uPerPixel = (tile.toU.xy - onCard.x * tile.toOne.xy) * cardAlong;
  let vPerPixel = (tile.toV.xy - onCard.y * tile.toOne.xy) * cardAlong;
  return BlockHit(aroundBlock(uv.x, uPerPixel), aroundBlock(uv.y, vPerPixel), cardAlong,
                  max(cardAlong - depth * tile.radius, 0.25 * cardAlong), stored.yz);
}

fn aroundBlock(value: f32, perPixel: vec2f) -> vec4f {
  let rising = 0.5 * (perPixel.x + perPixel.y);
  let falling = 0.5 * (perPixel.x - perPixel.y);
  return value + vec4f(-rising, falling, -falling, rising);
}

fn readBlock(map: texture_2d<f32>, reader: sampler, u: vec4f, v: vec4f, mip: f32) -> mat4x4f {
  return mat4x4f(textureSampleLevel(map, reader, vec2f(u.x, v.x), mip),
                 textureSampleLevel(map, reader, vec2f(u.y, v.y), mip),
                 textureSampleLevel(map, reader, vec2f(u.z, v.z), mip),
                 textureSampleLevel(map, reader, vec2f(u.w, v.w), mip));
}

// A magnified tile has lost the needles and leaves that made its partial coverage, so grain puts some back, with the
// same mean. Trunks and rocks get a sharper edge instead.
fn withGrain(coverage: vec4f, grain: vec4f, strength: f32, leafy: f32) -> vec4f {
  let lean = mix(2.0 * coverage - 1.0, grain, leafy);
  return coverage + clamp(2.0 * strength * lean, vec4f(-1.0), vec4f(1.0)) * min(coverage, 1.0 - coverage);
}

// What a tile holds for the pixels of a block. Colours and normals are as stored.
struct BlockTexels {
  colors: mat4x4f,
  normals: mat4x4f,
  grain: vec4f,
  // How much of each pixel the tile would cover if it were solid.
  room: vec4f,
}

// `shares` is how much of each pixel the tile's card may still cover.
fn texelsOf(tile: CardTile, hit: BlockHit, shares: vec4f, grainPerUv: vec2f) -> BlockTexels {
  let reading = unpack4x8unorm(tile.reading).xyz * vec3f(1.0, 255.0, 255.0);
  let middle = unpack2x16unorm(tile.middle);
  let limit = unpack2x16unorm(tile.looks.x);
  let u = clamp(hit.u, vec4f(-limit.x), vec4f(limit.x));
  let v = clamp(hit.v, vec4f(-limit.y), vec4f(limit.y));
  var texels = BlockTexels();
  texels.room = select(vec4f(0.0), shares * reading.x, (u == hit.u) & (v == hit.v));
  if any(texels.room > vec4f(0.0)) {
    texels.colors = readBlock(atlasColors, wholeMipSampler, middle.x + u, middle.y + v, reading.y);
  }
  let shows = transpose(texels.colors)[3] >= vec4f(kFaintest);
  texels.room = select(vec4f(0.0), texels.room, shows);
  if any(shows) {
    texels.normals = readBlock(atlasNormals, wholeMipSampler, middle.x + u, middle.y + v, reading.y);
    // Grain would not be seen on a tile that little shows of.
    if reading.z < kNoGrain - 0.5 && any(texels.room > vec4f(0.2)) {
      texels.grain = transpose(readBlock(cardGrain, grainSampler, u * grainPerUv.x, v * grainPerUv.y, reading.z))[0];
    }
  }
  return texels;
}

// A ray that climbs through a crown crosses more of its boughs than the level tile shows. This is by how much that
// raises the odds of meeting a leaf, as fitted to the ray tracer.
fn extraLeavesAlong(ray: vec3f) -> f32 {
  return min(5.0 * max(ray.y, 0.0) * ray.y / (dot(ray.xz, ray.xz) + 1e-9), 4.0);
}

fn addTile(sum: ptr<function, BlockSum>, tile: CardTile, hit: BlockHit, texels: BlockTexels, extraLeaves: f32) {
  let leafy = saturate(10.0 * hit.finish.y);
  let mirrorAndSpread = unpack4x8snorm(tile.looks.w);
  let mirror = mirrorAndSpread.xyz;
  let extra = select(0.0, leafy * extraLeaves, all(mirror == vec3f(0.0)));
  let stored = transpose(texels.colors)[3];
  let graininess = unpack4x8unorm(tile.reading).w;
  let coverage = withGrain(stored * (1.0 + extra) / (1.0 + extra * stored), texels.grain, graininess, leafy);
  let weights = texels.room * coverage;
  let shades = weights * (1.0 + mix(0.45, 1.0, leafy) * graininess * texels.grain * coverage);

  let turn = unpack2x16snorm(tile.looks.y);
  let tint = unpack4x8unorm(tile.looks.z).rgb * (255.0 / 128.0);
  let a = dressed(surfaceFromAtlas(texels.colors[0], texels.normals[0], hit.finish, mirror), turn, tint);
  let b = dressed(surfaceFromAtlas(texels.colors[1], texels.normals[1], hit.finish, mirror), turn, tint);
  let c = dressed(surfaceFromAtlas(texels.colors[2], texels.normals[2], hit.finish, mirror), turn, tint);
  let d = dressed(surfaceFromAtlas(texels.colors[3], texels.normals[3], hit.finish, mirror), turn, tint);
  (*sum).albedosAndOcclusions += mat4x4f(vec4f(a.albedo * shades.x, a.occlusion * weights.x),
                                         vec4f(b.albedo * shades.y, b.occlusion * weights.y),
                                         vec4f(c.albedo * shades.z, c.occlusion * weights.z),
                                         vec4f(d.albedo * shades.w, d.occlusion * weights.w));
  (*sum).normals += mat4x3f(a.normal * weights.x, b.normal * weights.y, c.normal * weights.z, d.normal * weights.w);
  (*sum).showing -= weights;
  (*sum).heaviestAlong = select((*sum).heaviestAlong, vec4f(hit.along), weights > (*sum).heaviest);
  (*sum).heaviest = max((*sum).heaviest, weights);
  let total = dot(weights, vec4f(1.0));
  (*sum).finishAndSpread += vec3f(hit.finish, mirrorAndSpread.w) * total;
  (*sum).farthest = select((*sum).farthest, max((*sum).farthest, hit.along), total > 0.0);
}

// The first card after `index` that touches a square, or the count of cards.
fn cardAfter(index: u32, bits: vec3u, count: u32) -> u32 {
  var first = (index + 1u) & ~31u;
  var later = 0xffffffffu << ((index + 1u) & 31u);
  loop {
    later &= cardsTouching(bits, first >> 5u);
    if later != 0u || first + 32u >= count { break; }
    first += 32u;
    later = 0xffffffffu;
  }
  return min(select(first + firstTrailingBit(later), count, later == 0u), count);
}

fn listEntry(list: u32, place: u32) -> u32 {
  return (cardLists[list + (place >> 1u)] >> (16u * (place & 1u))) & 0xffffu;
}

// `solid` is the distance of what the depth buffer holds.
fn sumOfCards(corner: vec2u, list: u32, solid: vec4f) -> BlockSum {
  let listed = listEntry(list, 0u);
  let count = cardCount();
  let bits = bitsOfSquare(corner / kDepthTexelPixels);
  let dithers = vec4f(dither(corner), dither(corner + vec2u(1u, 0u)), dither(corner + vec2u(0u, 1u)), dither(corner + 1u));
  let grainPerUv = vec2f(textureDimensions(atlasColors)) * (f32(1u << kGrainOctaves) / f32(kGrainSide));
  let ray = pixelRay(vec2f(corner + 1u));
  let alongPerMetre = 1.0 / length(ray);
  let extraLeaves = extraLeavesAlong(ray);
  var sum = BlockSum();
  sum.showing = vec4f(1.0);
  var beforeCard = sum.showing;
  var reading = 0u;
  var taken = 1u;
  var card = listEntry(list, 1u);
  var index = card;
  if listed == 0u { return sum; }
  loop {
    var tile = cardTiles[index];
    // On SwiftShader an invocation that has left the loop loads zeros, and slows its neighbours' reads fourfold unless
    // its mips are theirs. Its last ones usually are.
    reading = select(reading, tile.reading, tile.reading != 0u);
    tile.reading = reading;
    let hit = hitOf(tile, vec2f(corner + 1u));
    let front = select(1e30, min(hit.along, hit.cardAlong) - tile.lead, hit.cardAlong > 0.0);
    let shows = (vec4f(front) < solid) & (dithers >= vec4f(unpack4x8unorm(tile.looks.z).w));
    addTile(&sum, tile, hit, texelsOf(tile, hit, select(vec4f(0.0), beforeCard, shows), grainPerUv), extraLeaves);

    index = tile.next;
    if index == 0u {
      let open = (sum.showing > vec4f(kOpaque)) & (vec4f(tile.restBeyond * alongPerMetre) < solid);
      beforeCard = select(vec4f(0.0), sum.showing, open);
      taken++;
      if taken <= listed {
        card = listEntry(list, taken);
      } else if listed == kListedCards {
        card = cardAfter(card, bits, count);
      } else {
        card = count;
      }
      index = card;
      if card == count || all(beforeCard == vec4f(0.0)) { break; }
    }
  }
  return sum;
}

fn storeCards(pixel: vec2u, color: vec4f, normal: vec3f, finishAndSpread: vec3f, showing: f32, along: f32) {
  let share = 1.0 / max(1.0 - showing, 1e-6);
  let mean = Surface(color.rgb * share, normal * share, finishAndSpread.x, color.a * share, finishAndSpread.y);
  if any(pixel >= view.size) { return; }
  storeLayer(pixel, withSunSpread(mean, forest.toSun, finishAndSpread.z), along, select(1.0, 1.0 - showing, showing > kOpaque));
}

@compute @workgroup_size(4, 16)
fn blendCards(@builtin(global_invocation_id) id: vec3u) {
  let corner = 2u * id.xy;
  if any(corner >= view.size) { return; }
  let last = min(corner + 1u, view.size - 1u);
  let square = corner.y / kDepthTexelPixels * squareCount().x + corner.x / kDepthTexelPixels;
  let depths = vec4f(textureLoad(drawnDepth, corner, 0), textureLoad(drawnDepth, vec2u(last.x, corner.y), 0),
                     textureLoad(drawnDepth, vec2u(corner.x, last.y), 0), textureLoad(drawnDepth, last, 0));
  let sum = sumOfCards(corner, square * kListWords, view.nearPlane / max(depths, vec4f(1e-12)));

  let rest = sum.finishAndSpread / max(dot(1.0 - sum.showing, vec4f(1.0)), 1e-6);
  storeCards(corner, sum.albedosAndOcclusions[0], sum.normals[0], rest, sum.showing.x, sum.heaviestAlong.x);
  storeCards(corner + vec2u(1u, 0u), sum.albedosAndOcclusions[1], sum.normals[1], rest, sum.showing.y, sum.heaviestAlong.y);
  storeCards(corner + vec2u(0u, 1u), sum.albedosAndOcclusions[2], sum.normals[2], rest, sum.showing.z, sum.heaviestAlong.z);
  storeCards(corner + 1u, sum.albedosAndOcclusions[3], sum.normals[3], rest, sum.showing.w, sum.heaviestAlong.w);

  let hiding = select(max(depths, vec4f(view.nearPlane / sum.farthest)), depths, sum.showing > vec4f(kOpaque));
  let farthest = bitcast<u32>(min(min(hiding.x, hiding.y), min(hiding.z, hiding.w)));
  if farthest < atomicLoad(&farthestBits[square]) { atomicMin(&farthestBits[square], farthest); }
}
