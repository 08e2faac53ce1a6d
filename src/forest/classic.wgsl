// The classic forest: every tree is submitted as an alpha-tested card in every frame, with no culling and no order.
#include "forest/tree_card.wgsl"

struct BlendedCard {
  @builtin(position) position: vec4f,
  @location(0) ray0: vec4f,
  @location(1) ray1: vec4f,
  @location(2) ray2: vec4f,
  @location(3) @interpolate(flat) middles01: vec4f,
  @location(4) @interpolate(flat) middle2AndLimit: vec4f,
  @location(5) @interpolate(flat) weightsAndMip: vec4f,
  @location(6) @interpolate(flat) mirrorAndRadius: vec4f,
  @location(7) @interpolate(flat) turn: vec2f,
  @location(8) @interpolate(flat) tintAndSpread: vec4f,
  @location(9) @interpolate(flat) lot: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) page: u32) -> BlendedCard {
  let slot = page * kPageTrees + index / kCardCorners;
  let tree = treeAt(slot);
  let turn = turnOf(tree);
  let distance = length(treeCentre(tree));
  let corner = treeCardCorner(tree, turn, index % kCardCorners);
  let position = corner.position * max(1.0 - cardLead(tree) / distance, 0.5);
  let present = slot % kPageTrees < treePages[page].count && distance <= forest.species[tree.species].reach;
  let card = corner.varyings;
  return BlendedCard(select(kNowhere, view.clipFromWorld * vec4f(position, 1.0), present), card.ray0, card.ray1, card.ray2,
                     card.middles01, card.middle2AndLimit, card.weightsAndMip, card.mirrorAndRadius, turn,
                     vec4f(tree.tint, treeSunSpread(tree)), tree.lot);
}

@fragment
fn fragment(in: BlendedCard) -> @location(0) vec2u {
  let card = CardVaryings(in.ray0, in.ray1, in.ray2, in.middles01, in.middle2AndLimit, in.weightsAndMip, in.mirrorAndRadius);
  let hit = traceCard(card);
  if hit.color.a < 0.03 + 0.94 * coverageThreshold(vec2u(in.position.xy), in.lot) { discard; }
  let surface = dressed(cardSurface(card, hit), in.turn, in.tintAndSpread.rgb);
  return packSurface(withSunSpread(surface, forest.toSun, in.tintAndSpread.w));
}
