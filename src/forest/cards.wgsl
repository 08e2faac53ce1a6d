// Cards, drawn from near to far. A pixel draws lots for which of a card's two heaviest tiles it shows, and again for
// whether that covers it. Anti-aliasing averages both, and the depth test skips what nearer cards have covered.
#include "forest/sorted.wgsl"
#include "forest/tree_card.wgsl"

struct CardPoint {
  @builtin(position) clip: vec4f,
  // Where the ray meets each tile's plane, in texture coordinates from its middle.
  @location(0) onTiles: vec4f,
  // For each tile, its middle, and how far the ray through there moves to the front of the bounding sphere.
  @location(1) @interpolate(flat) tiles: vec4u,
  // The looks; how far reads may stray from a middle; and bytes for the fade, the lot under which the second tile
  // shows, and the rays' divergence.
  @location(2) @interpolate(flat) card: vec3u,
}

struct CardTile {
  ray: vec4f,
  middle: vec2f,
  weight: f32,
}

fn putInOrder(heavier: ptr<function, CardTile>, lighter: ptr<function, CardTile>) {
  let first = *heavier;
  if first.weight < (*lighter).weight {
    *heavier = *lighter;
    *lighter = first;
  }
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) batch: u32) -> CardPoint {
  let number = batch * kPageTrees + index / kCardCorners;
  if number >= cardCount() { return CardPoint(kNowhere, vec4f(), vec4u(), vec3u()); }
  let entry = sortedTrees[bins.starts[kFirstCardBin] + number];
  let tree = treeOfEntry(entry);
  let distance = length(treeCentre(tree));
  let corner = treeCardCorner(tree, turnOf(tree), index % kCardCorners);
  let card = corner.varyings;
  var first = CardTile(card.ray0, card.middles01.xy, card.weightsAndMip.x);
  var second = CardTile(card.ray1, card.middles01.zw, card.weightsAndMip.y);
  var third = CardTile(card.ray2, card.middle2AndLimit.xy, 1.0 - first.weight - second.weight);
  putInOrder(&first, &second);
  putInOrder(&first, &third);
  putInOrder(&second, &third);

  // A tile that weighs much less than the heaviest only blurs it. So the blend is quicker than the card's own, and
  // quicker the smaller the card, until it is a jump.
  let least = max(clamp(forest.blendPixels / treePixels(tree, distance), 0.5, 0.99) * first.weight, third.weight - 1e-4);
  let kept = max(vec2f(first.weight, second.weight) - least, vec2f(0.0));
  let fade = fadeOfEntry(entry);
  let divergence = 1.0 / max(distance / (card.mirrorAndRadius.w * tree.scale), kNearestCardEye);
  let slopes = vec4f(first.ray.zw, second.ray.zw) + divergence * vec4f(first.ray.xy, second.ray.xy);
  let looks = cardLooks(tree, card.weightsAndMip.w, any(card.mirrorAndRadius.xyz != vec3f(0.0)));
  return CardPoint(view.clipFromWorld * vec4f(corner.position * leadFactor(tree, distance), 1.0), vec4f(first.ray.xy, second.ray.xy),
                   vec4u(pack2x16unorm(first.middle), pack2x16float(slopes.xy), pack2x16unorm(second.middle), pack2x16float(slopes.zw)),
                   vec3u(looks, pack2x16float(card.middle2AndLimit.zw),
                         pack4x8unorm(vec4f(fade, mix(fade, 1.0, kept.y / (kept.x + kept.y)), divergence, 0.0))));
}

// A ray that climbs through a crown crosses more of its boughs than the level tile shows. This is by how much that
// raises the odds of meeting a leaf, as fitted to ray-traced pines seen from the ground.
fn extraLeavesAlong(ray: vec3f) -> f32 {
  return min(5.0 * max(ray.y, 0.0) * ray.y / (dot(ray.xz, ray.xz) + 1e-9), 4.0);
}

@fragment
fn fragment(in: CardPoint) -> @location(0) vec2u {
  let bytes = floatsOfBits((vec4u(in.card.z) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) * (1.0 / 255.0);
  let lot = fadeLot(in.clip.xy);
  let second = lot < bytes.y;
  let tile = select(in.tiles.xy, in.tiles.zw, second);
  let onTile = select(in.onTiles.xy, in.onTiles.zw, second);
  let middle = floatsOfBits(vec4u(tile.x & 0xffffu, tile.x >> 16u, 0u, 0u)).xy * (1.0 / 65535.0);
  let limit = unpack2x16float(in.card.y);
  let mip = mipOfLooks(in.card.x);

  let shape = textureSampleLevel(atlasShapes, wholeMipSampler, middle + clamp(onTile, -limit, limit), mip);
  let met = onTile + (unpack2x16float(tile.y) - bytes.z * onTile) * (2.0 * shape.x - 1.0);
  var coverage = textureSampleLevel(atlasCoverage, wholeMipSampler, middle + met, mip).a;
#if !TREE_MESHES
  let extra = select(0.0, saturate(10.0 * shape.z) * extraLeavesAlong(pixelRay(in.clip.xy)), (in.card.x & kMirroredBit) == 0u);
  coverage = coverage * (1.0 + extra) / (1.0 + extra * coverage);
#endif
#if SEASONS
  coverage *= mix(1.0, coverInSeason(autumnOfLooks(in.card.x)), saturate(2.5 * shape.z));
#endif
  var threshold = coverageThreshold(in.clip.xy, in.card.x);
  // Adding noise of any spread to an even threshold, and wrapping it, leaves it even.
  if isMagnified(in.card.x) { threshold = fract(leafNoise(middle + met) + 0.3 * threshold); }
  if lot < bytes.x || any(abs(met) > limit) || coverage <= max(threshold, kFaintestCoverage) { discard; }
  return vec2u(pack2x16unorm(middle + met), in.card.x);
}
