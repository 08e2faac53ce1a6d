// A tree's impostor in the world.
#include "forest/tree.wgsl"
#include "impostor/card.wgsl"

// Reads one mip, at half the cost of two.
var wholeMipSampler: sampler;

// Anti-aliasing averages the two nearest over frames.
fn wholeMip(mip: f32) -> f32 {
  return floor(mip + 0.999 * fract(0.5 + dither(vec2u(0u))));
}

// One corner of its blended card, at its drawn position.
fn treeCardCorner(tree: Tree, turn: vec2f, index: u32) -> CardCorner {
  let centre = treeCentre(tree);
  let distance = length(centre);
  // Seen from below, a card that leant towards the eye would lift the trunk off the ground. So it is stood upright,
  // and shows the view that fits its foot.
  let level = unturned(normalize(-vec3f(centre.x + 1e-4, 0.0, centre.z)), turn);
  let fromBelow = centre.y > 0.0 && tree.origin.y < 0.8 * length(centre.xz);
  let rise = -select(centre.y, max(tree.origin.y, 0.0), fromBelow) / (length(centre.xz) + 1e-4);
  let toEye = normalize(level + vec3f(0.0, rise, 0.0));
  var corner = impostorCardCorner(tree.species, index, toEye, distance / tree.scale, metresPerPixelOf(tree));
  if fromBelow { corner.position -= toEye * (dot(corner.position, level) / dot(toEye, level)); }
  corner.position = onCard(tree, turn, corner.position);
  return corner;
}

// See withSunSpread.
fn treeSunSpread(tree: Tree) -> f32 {
  let centre = treeCentre(tree);
  return impostorSunSpread(tree.species, -normalize(centre), forest.toSun, metresPerPixelOf(tree));
}

// The weights, rays and middles of a card's tiles, whichever way it mixes them.
fn tileWeights(card: CardVaryings) -> vec4f {
  let given = card.weightsAndMip;
#if IMPOSTOR_FOUR_TILES
  return vec4f(given.xyz, 1.0 - given.x - given.y - given.z);
#else
  return vec4f(given.xy, 1.0 - given.x - given.y, 0.0);
#endif
}

fn tileRay(card: CardVaryings, tile: u32) -> vec4f {
#if IMPOSTOR_FOUR_TILES
  return card.ray0;
#else
  return select(select(card.ray2, card.ray1, tile == 1u), card.ray0, tile == 0u);
#endif
}

fn tileMiddle(card: CardVaryings, tile: u32) -> vec2f {
  let later = vec4f(card.middle2AndLimit.xy, card.middles01.zw + card.middle2AndLimit.xy - card.middles01.xy);
  let pair = select(card.middles01, later, tile >= 2u);
  return select(pair.xy, pair.zw, tile % 2u == 1u);
}
